<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lakeward</groupId>
    <artifactId>engines</artifactId>
    <version>1</version>
  </parent>
  <artifactId>support</artifactId>
  <description>A client for Lakeward's HTTP API. It uses no Paimon class, so it fits every class path.</description>

  <properties>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>
</project>
