/**
 * The class path of the local engine, in order: `GROUP:ARTIFACT:VERSION SHA-256`. It is what Maven resolves for
 * flink-clients, -sql-gateway, -json, -connector-files, -table-api-java-bridge, -table-runtime and -table-planner-loader,
 * followed by Paimon, Hadoop and a logger without their dependencies.
 */
const PINNED = `
org.apache.flink:flink-clients:2.2.1 bba1942af113163ac32a9cfca2436f6c8f2568da1858d222c75bad285c7433be
org.apache.flink:flink-core:2.2.1 b29b9e87c6124fefed668a4275c0c1cbfbcc1e073fdaae4e5723416814312db1
org.apache.flink:flink-core-api:2.2.1 a2e559fbdc9b0748c933e3b0c26b1087980db79f3ed66814a0aa612d89ef311c
org.apache.flink:flink-metrics-core:2.2.1 7b551810e8ad2b836c032f2399098daa2846a6be437efbf72db85e2b348fc579
org.apache.flink:flink-annotations:2.2.1 6572932c94ff073b666b6fc01ac4fa9322702d631b46c080f2ab714503655a36
org.apache.flink:flink-shaded-asm-9:9.6-20.0 d2cd34487ee0e67e2a4ccd4d30b73f8ffc09e33b43dcad10a8797815c2ebcca0
org.apache.flink:flink-shaded-jackson:2.18.2-20.0 0097d25dd95604e660b6df3b96255661c53e98e3d14e6a88c09b1e63e5603297
org.apache.commons:commons-lang3:3.18.0 4eeeae8d20c078abb64b015ec158add383ac581571cddc45c68f0c9ae0230720
org.snakeyaml:snakeyaml-engine:2.6 2652199af40c9aa2f1782400d2dfbbf4e5226208c4e05ddd4059c3d6d9cd1505
org.apache.commons:commons-text:1.10.0 770cd903fa7b604d1f7ef7ba17f84108667294b2b478be8ed1af3bffb4ae0018
com.esotericsoftware:kryo:5.6.2 4e8b1d2f4977187af8a51a957329722dc1cdc56a7c94fbb5a791e82897629cff
com.esotericsoftware:reflectasm:1.11.9 712b44da79a5b7f47a28cbfcb3d8ecfc872fae349c48aa4d3e38a5d69956afce
org.objenesis:objenesis:3.4 95488102feaf2e2858adf6b299353677dac6c15294006f8ed1c5556f8e3cd251
com.esotericsoftware:minlog:1.3.1 5d4d632cfbebfe0a7644501cc303570b691406181bee65e9916b921c767d7c72
commons-collections:commons-collections:3.2.2 eeeae917917144a68a741d4c0dff66aa5c5c5fd85593ff217bced3fc8ca783b8
org.apache.commons:commons-compress:1.26.0 051aceb8bbcc62d0f5b2b8ac72c53767f9c59bfbd050151e65bef6f51c8ed9c9
org.apache.flink:flink-shaded-guava:33.4.0-jre-20.0 eb7161b07cd21a0a0cf40f26914fe0601c06f4bbb65e9560d78b2463d97b0c34
org.apache.flink:flink-runtime:2.2.1 cd60a8ae96d5baed7cf19a6637555cbbdc04739da8b3d26c9f828da3bb2b44e3
org.apache.flink:flink-datastream-api:2.2.1 87dd099d89d751d56cf2ef6c07be43714112c20097a1f51b8fc8525071b1501c
org.apache.flink:flink-rpc-core:2.2.1 cf4ee281780eb8a81138daecd80e97f6d9fe285ad04b00725464120336576420
org.apache.flink:flink-rpc-akka-loader:2.2.1 ecfc849ad1a02c052232e8643771a729ae7ea8dcc0fe456456aad982718685e3
org.apache.flink:flink-queryable-state-client-java:2.2.1 d056c39860365e423d00812c7fdcd1e8621b03b16017ffe9b2b3695feaec67e7
org.apache.flink:flink-hadoop-fs:2.2.1 47717977059c772d7b252f2fd14c82bc733953caf3e34e1df76c9729a57b335c
commons-io:commons-io:2.15.1 a58af12ee1b68cfd2ebb0c27caef164f084381a00ec81a48cc275fd7ea54e154
org.apache.flink:flink-shaded-netty:4.1.100.Final-20.0 dfe49f4e089640d8527814d85cd441d4f90b564996d81e5c905b0d282d5f1a21
org.apache.flink:flink-shaded-zookeeper-3:3.7.2-20.0 61dfd759767cc16a6ef78a1e52f6b821e7d6215cfd119a8cd7bc03cfd8c78fef
org.apache.flink:flink-connector-datagen:2.2.1 c0f1ecc2f8d7a9b03103c075e11df76a45ede77041011b870bd1fa69f26a0b25
org.javassist:javassist:3.24.0-GA aba81efa678b621203fb89aeff81d6f126f7a9dd709401e5609c42976684ae23
org.xerial.snappy:snappy-java:1.1.10.7 4c766cb3f855415ee734b2392949a0b6f12a60879334a74518deaf6270d32e36
tools.profiler:async-profiler:2.9 6c4e993c28cf2882964cac82a0f96e81a325840043884526565017b2f62c5ba4
at.yawk.lz4:lz4-java:1.10.3 49753ae8a9b7dc3ce48cb2989cc6605e43eb8269748ad3466251836ec4cd02a8
commons-cli:commons-cli:1.5.0 bc8bb01fc0fad250385706e20f927ddcff6173f6339b387dc879237752567ac6
org.apache.flink:flink-streaming-java:2.2.1 bb41cde2d16324553210504d5a083bba8ff7396b8b6e5e7a41ec3377f4d8ece4
org.apache.commons:commons-math3:3.6.1 1e56d7b058d28b65abd256b8458e3885b674c1d588fa43cd7d1cbb9c7ef2b308
org.apache.flink:flink-datastream:2.2.1 b5fe69db1ac5e20440075914d9dfb172cffb9702eddf9218c7890eaf90524a88
org.slf4j:slf4j-api:1.7.36 d3ef575e3e4979678dc01bf1dcce51021493b4d11fb7f1be8ad982877c16a1c0
com.google.code.findbugs:jsr305:1.3.9 905721a0eea90a81534abb7ee6ef4ea2e5e645fa1def0a5cd88402df1b46c9ed
org.apache.flink:flink-table-api-java-bridge:2.2.1 2ab2ac768e2fb1241b4edad01cd2c88b05a5f079981f85dfbc2d23383298921d
org.apache.flink:flink-table-api-java:2.2.1 e4147be81f4a1f2025b5d0a5ab4833f2608da56a25903b817042c6becedd93c2
org.apache.flink:flink-table-api-bridge-base:2.2.1 f157dedbc32829d0b8b07d0d8a2530f5bd3378dca6e6fd36acdd98d1bc7aebaf
org.apache.flink:flink-table-runtime:2.2.1 96f456bbbc7da3aebff15dddba7e6a13559687238a9a5a190989597f028a933f
org.apache.flink:flink-table-common:2.2.1 bdf41f4d6ed79317597eae51d2530479ce7f32635699fb380dff17a25d2a3b63
com.ibm.icu:icu4j:67.1 c4eb904caf5fba968a2f1a3b8aef14df801e9329b21697209ca30bfcf153867d
org.apache.flink:flink-cep:2.2.1 79754149cfbb127e316a08b26cb826c19b776597392b7ced40700f17bacdb76c
org.apache.flink:flink-table-planner-loader:2.2.1 a2540e4512ab7c35de9559a8610e8f612005cb35fdc2cf1e33f05191ad7e38a7
org.apache.flink:flink-connector-files:2.2.1 8d1c6b75d18632dc972bc9b986c8f1359b8827256d953f270382f4970de2f036
org.apache.flink:flink-file-sink-common:2.2.1 129d60e1a411024ed91b50d939c97892e0888c0d53a1077b871d89201e2b01aa
org.apache.flink:flink-sql-gateway:2.2.1 fde5f0f6e868c84de01312a4922404f9571c68a6d879e91fc602bbafa5d735aa
org.apache.flink:flink-json:2.2.1 d306fad2f2e5bd4eda0778e85b5804a7dac08848299782547b42e24cc144a135
org.apache.paimon:paimon-flink-2.2:2.1.0 43a6416a241ab736fb6ed2b6061a37fc5cca5ba8737d77eac1b977f859107dd1
org.apache.paimon:paimon-s3:1.4.2 dc701f0c5b2790680032ec8961dfbb857e968f9f023563a7077fffd0750d0a67
org.apache.hadoop:hadoop-client-api:3.4.3 6443332781f26a7199009d9517cd1eb013fbf54ca1c9759a2a9e487542b1d52a
org.apache.hadoop:hadoop-client-runtime:3.4.3 bd20267b0555766ae84697dd888f074ca326d8e2ec3c0008928a6ac2966c67de
commons-logging:commons-logging:1.2 daddea1ea0be0f56978ab3006b8ac92834afeefbd9b7e4e6316fca57df0fa636
org.slf4j:slf4j-simple:1.7.36 2f39bed943d624dfa8f4102d0571283a10870b6aa36f197a8a506f147010c10f
`;

export interface Jar {
  readonly groupId: string;
  readonly artifactId: string;
  readonly version: string;
  readonly sha256: string;
}

export const JARS: readonly Jar[] = PINNED.trim()
  .split("\n")
  .map((line) => {
    const [groupId = "", artifactId = "", version = "", sha256 = ""] = line.split(/[: ]/);
    return { groupId, artifactId, version, sha256 };
  });

export function fileOf({ artifactId, version }: Jar): string {
  return `${artifactId}-${version}.jar`;
}

/** Where a Maven repository keeps the jar. */
export function pathOf(jar: Jar): string {
  return [...jar.groupId.split("."), jar.artifactId, jar.version, fileOf(jar)].join("/");
}
