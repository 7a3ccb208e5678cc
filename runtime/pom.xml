<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tidewatch</groupId>
    <artifactId>tidewatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tidewatch-runtime</artifactId>
  <description>Embedded and external services, live runs, replays, retention and backup</description>

  <dependencies>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-ingest</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-scorer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-stream-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-sink</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-research</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-metadata</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-server</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-server-common</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <!-- A replay's manifest and a backup take the release's version from here. -->
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
