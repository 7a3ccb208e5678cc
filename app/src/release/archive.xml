<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <!-- It holds PostgreSQL for the platform that it is built on. -->
  <id>${release.os}-${os.arch}</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../tidewatch</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/tidewatch.jar</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>README.md</include>
        <include>tidewatch.example.yaml</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>training/guides/**</include>
        <include>training/heldout/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/release</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
