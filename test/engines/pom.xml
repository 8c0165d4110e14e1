<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>lakeward</groupId>
  <artifactId>engines</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Released Paimon clients against a running Lakeward. Run with `npm run test:engines`.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <paimon.version>2.1.0</paimon.version>
    <hadoop.version>3.3.4</hadoop.version>
    <surefire.timeout>1500</surefire.timeout>
    <!-- A module sets this to add to the options of its test JVM. -->
    <suite.jvm.options></suite.jvm.options>
  </properties>

  <modules>
    <module>support</module>
  </modules>

  <!-- Each suite has a class path of its own, and resolves nothing of the others: `mvn -P spark test`. -->
  <profiles>
    <profile><id>differential</id><modules><module>differential</module></modules></profile>
    <profile><id>upstream</id><modules><module>upstream</module></modules></profile>
    <profile><id>mixed</id><modules><module>mixed</module></modules></profile>
    <profile><id>spark</id><modules><module>spark</module></modules></profile>
    <profile><id>flink</id><modules><module>flink</module></modules></profile>
    <!-- The fault run keeps one test alive for as long as it is asked to. -->
    <profile>
      <id>fault-run</id>
      <activation><property><name>env.LAKEWARD_FAULT_RUN</name></property></activation>
      <properties><surefire.timeout>0</surefire.timeout></properties>
    </profile>
  </profiles>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.11.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>lakeward</groupId>
        <artifactId>support</artifactId>
        <version>1</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId>
        <artifactId>gson</artifactId>
        <version>2.11.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <failIfNoTests>true</failIfNoTests>
          <trimStackTrace>true</trimStackTrace>
          <!-- The runs are short: an optimising compiler and a parallel collector cost more than they win. -->
          <argLine>
            -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms1g -Xmx3g
            -Duser.timezone=UTC -Dfile.encoding=UTF-8 -Djava.net.preferIPv4Stack=true
            -Dcom.amazonaws.sdk.disableEc2Metadata=true -Daws.disableEc2Metadata=true
            --add-opens=java.base/java.io=ALL-UNNAMED
            --add-opens=java.base/java.lang=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
            --add-opens=java.base/java.net=ALL-UNNAMED
            --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.time=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/sun.nio.cs=ALL-UNNAMED
            --add-opens=java.base/sun.security.action=ALL-UNNAMED
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
            ${suite.jvm.options}
          </argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
