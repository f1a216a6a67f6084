<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project: it has no parent and sees et-core only as an installed artifact. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>consumer</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>game</module>
    <module>boot</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <et.version>@project.version@</et.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>et</groupId>
      <artifactId>et-core</artifactId>
      <version>${et.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>et</groupId>
              <artifactId>et-core</artifactId>
              <version>${et.version}</version>
            </path>
          </annotationProcessorPaths>
          <compilerArgs>
            <arg>-Aet.strict=true</arg>
            <arg>-Xlint:all</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>
</project>
