<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tidewatch</groupId>
    <artifactId>tidewatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>tidewatch-scorer</artifactId>
  <description>Text to scores, on ONNX Runtime</description>

  <properties>
    <!-- 1.29 for Linux holds a telemetry uploader. An upgrade can move scores: see EncoderGraph.VERSION. -->
    <onnxruntime.version>1.28.0</onnxruntime.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tidewatch</groupId>
      <artifactId>tidewatch-core</artifactId>
    </dependency>
    <dependency>
      <groupId>ai.djl.huggingface</groupId>
      <artifactId>tokenizers</artifactId>
      <version>0.40.0</version>
    </dependency>
    <!-- The version that the tokenizers bring. It asks NVIDIA's driver about the GPU. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.17.0</version>
    </dependency>
    <!-- For its classes generated from onnx.proto. -->
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-util-onnx</artifactId>
      <version>4.3.2</version>
    </dependency>
    <dependency>
      <groupId>net.razorvine</groupId>
      <artifactId>pickle</artifactId>
      <version>1.5</version>
    </dependency>
    <dependency>
      <groupId>io.jhdf</groupId>
      <artifactId>jhdf</artifactId>
      <version>0.13.0</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>cpu</id>
      <activation>
        <property>
          <name>!cuda</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.microsoft.onnxruntime</groupId>
          <artifactId>onnxruntime</artifactId>
          <version>${onnxruntime.version}</version>
        </dependency>
      </dependencies>
    </profile>
    <!-- Activated by a property, which unlike -P also reaches the modules that depend on this one. -->
    <profile>
      <id>cuda</id>
      <activation>
        <property>
          <name>cuda</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.microsoft.onnxruntime</groupId>
          <artifactId>onnxruntime_gpu</artifactId>
          <version>${onnxruntime.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- The weights hardly shrink, and would be inflated at every start. -->
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
