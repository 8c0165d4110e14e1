package lakeward.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.iceberg.IcebergOptions;
import org.apache.paimon.options.ConfigOption;
import org.apache.paimon.options.Options;
import org.junit.jupiter.api.Test;

/** Every option that Paimon declares takes the same values here as there. */
class OptionValuesTest {
    private static final List<String> VALUES = List.of(
            "", "nope", "TRUE", "yes", "0", "-1", "+7", " 7", "2147483648", "9223372036854775808", "0.5", "1e-3f",
            "NaN", "7 d", "90MIN", " 5 secs ", "1 week", "1.5 h", "128 MB", "1kibibytes", "8388608 tb", "1 gib",
            "0:a, 1:b", "0:a,0:b", "0:a:b");

    /** Declared as an integer but never read as one: Parquet itself takes true or false. */
    private static final String MISDECLARED = "parquet.enable.dictionary";

    record Setting(String key, String value) {}

    @Test
    void weRefuseTheValuesThatJavaCannotRead() throws Exception {
        List<ConfigOption<?>> options = declaredOptions();
        Set<String> values = new TreeSet<>(VALUES);
        for (ConfigOption<?> option : options) {
            values.addAll(choicesOf(option));
        }
        List<Setting> settings = new ArrayList<>();
        Set<Setting> unreadable = new HashSet<>();
        for (ConfigOption<?> option : options) {
            for (String value : choicesOf(option).isEmpty() ? VALUES : values) {
                Setting setting = new Setting(option.key(), value);
                settings.add(setting);
                try {
                    Options.fromMap(Map.of(option.key(), value)).get(option);
                } catch (IllegalArgumentException malformed) {
                    unreadable.add(setting);
                }
            }
        }

        Gson gson = new Gson();
        Set<Setting> refused = OurSide.run(gson.toJson(settings), "option-values.ts").stream()
                .map(line -> gson.fromJson(line, Setting.class))
                .collect(Collectors.toSet());
        System.out.printf("Option values: %d options, %d values, %d refused%n", options.size(), settings.size(), refused.size());
        assertThat(settings.stream().filter(setting -> refused.contains(setting) != unreadable.contains(setting))).isEmpty();
        assertThat(refused.size()).isBetween(1, settings.size() - 1);
    }

    private static List<ConfigOption<?>> declaredOptions() throws Exception {
        List<ConfigOption<?>> options = new ArrayList<>();
        for (Class<?> declaring : List.of(CoreOptions.class, IcebergOptions.class)) {
            for (Field field : declaring.getFields()) {
                if (field.get(null) instanceof ConfigOption<?> option && !option.key().equals(MISDECLARED)) {
                    options.add(option);
                }
            }
        }
        return options;
    }

    private static List<String> choicesOf(ConfigOption<?> option) throws Exception {
        Field type = ConfigOption.class.getDeclaredField("clazz");
        type.setAccessible(true);
        Object[] constants = ((Class<?>) type.get(option)).getEnumConstants();
        return constants == null ? List.of() : List.of(constants).stream().map(Object::toString).toList();
    }
}
