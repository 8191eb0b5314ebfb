<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tare.runners</groupId>
  <artifactId>toolnexus</artifactId>
  <version>0</version>

  <dependencies>
    <dependency>
      <groupId>io.github.muthuishere</groupId>
      <artifactId>toolnexus</artifactId>
      <version>0.16.0</version>
    </dependency>
    <!-- The version that Gradle picks. Maven picks 2.18, on which the MCP SDK cannot connect. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>2.20</version>
    </dependency>
  </dependencies>
</project>
