<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.totalsort</groupId>
    <artifactId>totalsort-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>totalsort-spark-test</artifactId>
  <description>A Spark made of its jars, and the tests and benchmark that run the package on it. Not published.</description>

  <properties>
    <!-- Set these two to try the same package on another Spark, and cluster.java if that needs an older Java. -->
    <cluster.spark>4.3.0</cluster.spark>
    <cluster.scala>2.13</cluster.scala>
    <maven.install.skip>true</maven.install.skip>
    <maven.compiler.release>${cluster.release}</maven.compiler.release>
    <maven.compiler.testRelease>${cluster.release}</maven.compiler.testRelease>
  </properties>

  <dependencies>
    <!-- Only to compile against, and so that the package is built first. The tests run its jar for Spark. -->
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-cli</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.totalsort</groupId>
      <artifactId>totalsort-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${cluster.scala}</artifactId>
      <version>${cluster.spark}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/spark-${cluster.spark}/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <jvm>${maven.multiModuleProjectDirectory}/cluster-test/loopback/bin/java</jvm>
          <argLine>${test.jvm} @${maven.multiModuleProjectDirectory}/config/spark-java-options -Dlog4j2.configurationFile=${maven.multiModuleProjectDirectory}/config/spark-log4j2.properties</argLine>
          <classpathDependencyExcludes>org.totalsort:totalsort-cli,org.totalsort:totalsort-core</classpathDependencyExcludes>
          <additionalClasspathElements>${maven.multiModuleProjectDirectory}/cli/target/totalsort-spark.jar</additionalClasspathElements>
          <environmentVariables>
            <JAVA_HOME>${cluster.java}</JAVA_HOME>
            <SPARK_HOME>${project.build.directory}/spark-${cluster.spark}</SPARK_HOME>
            <SPARK_SCALA_VERSION>${cluster.scala}</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
