<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.totalsort</groupId>
    <artifactId>totalsort-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>totalsort-hadoop</artifactId>
  <description>The MapReduce engine, and a sampler and partitioner for users' own jobs.</description>

  <properties>
    <maven.compiler.release>${cluster.release}</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Hadoop names an older one, which would not find the logger below. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Hadoop's own Lz4Codec needs it, to write what the tests read. -->
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.17.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries><Automatic-Module-Name>org.totalsort.hadoop</Automatic-Module-Name></manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin><artifactId>maven-javadoc-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
