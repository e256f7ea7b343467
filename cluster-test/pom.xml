<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.totalsort</groupId>
    <artifactId>totalsort-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>totalsort-cluster-test</artifactId>
  <description>A real HDFS and YARN cluster on loopback, and the tests and benchmark that run the package on it. Not published.</description>

  <dependencies>
    <!-- Only so that the package is built first: jobs get their classes from it, not from this class path. -->
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-cli</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-hadoop</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <version>${cluster.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-examples</artifactId>
      <version>3.4.3</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.25.0</version>
    </dependency>
    <!-- The mini cluster calls it before Hadoop 3.5. -->
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
  </dependencies>

  <properties>
    <!-- Set this alone to try the same package on another Hadoop. -->
    <cluster.version>${hadoop.version}</cluster.version>
    <maven.install.skip>true</maven.install.skip>
    <maven.compiler.release>${cluster.release}</maven.compiler.release>
    <maven.compiler.testRelease>${cluster.release}</maven.compiler.testRelease>
  </properties>

  <profiles>
    <profile>
      <!-- Maven would give this release a jackson-core that is older than its own distribution's. -->
      <id>hadoop-3.4.1</id>
      <activation>
        <property><name>cluster.version</name><value>3.4.1</value></property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-core</artifactId>
          <version>2.12.7</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm} --add-opens=java.base/java.lang=ALL-UNNAMED</argLine>
          <jvm>${project.basedir}/loopback/bin/java</jvm>
          <useManifestOnlyJar>false</useManifestOnlyJar>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <environmentVariables>
            <JAVA_HOME>${cluster.java}</JAVA_HOME>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <excludeGroupIds>org.totalsort</excludeGroupIds>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
