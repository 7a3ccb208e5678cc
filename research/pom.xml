<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tidewatch</groupId>
    <artifactId>tidewatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tidewatch-research</artifactId>
  <description>Offline analysis: evaluation of models</description>

  <properties>
    <ejml.version>0.46.1</ejml.version>
  </properties>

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
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>${ejml.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-fdense</artifactId>
      <version>${ejml.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-dsparse</artifactId>
      <version>${ejml.version}</version>
    </dependency>
    <dependency>
      <groupId>de.focus-shift</groupId>
      <artifactId>jollyday-jackson</artifactId>
      <version>1.9.3</version>
    </dependency>
    <dependency>
      <groupId>cc.mallet</groupId>
      <artifactId>mallet</artifactId>
      <version>2.1.0</version>
    </dependency>
    <dependency>
      <!-- Draws the plots. Its bundled script is copied into each, and needs no other package. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
