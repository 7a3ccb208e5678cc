<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tidewatch</groupId>
    <artifactId>tidewatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tidewatch-stream-processor</artifactId>
  <description>The Flink job and the Kafka Streams topology</description>

  <dependencies>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-scorer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-clients</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-base</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-statebackend-rocksdb</artifactId>
      <version>${flink.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-kafka</artifactId>
      <version>5.0.0-2.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>${kafka.version}</version>
      <exclusions>
        <!-- Holds the same classes as Flink's RocksDB, and breaks its checkpoints. Streams' stores are in memory. -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Flink's harnesses for single operators. -->
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-runtime</artifactId>
      <version>${flink.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The harnesses need its helpers, but not its versions of JUnit and Log4j. -->
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-test-utils-junit</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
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
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- What JobLibraries sends to a cluster. A second copy of Flink's own, such as RocksDB, would break the job. -->
            <id>job-libraries</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.apache.flink,com.ververica,com.esotericsoftware,org.objenesis,org.javassist,org.slf4j,org.xerial.snappy,tools.profiler,commons-cli,commons-collections,com.google.code.findbugs</excludeGroupIds>
              <excludeArtifactIds>kafka-streams</excludeArtifactIds>
              <prefix>lib</prefix>
              <stripVersion>true</stripVersion>
              <pathSeparator>,</pathSeparator>
              <outputFile>${project.build.outputDirectory}/org/tidewatch/stream/job/libraries.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
