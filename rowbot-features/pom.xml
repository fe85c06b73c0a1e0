<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbot</groupId>
    <artifactId>rowbot-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rowbot-features</artifactId>
  <description>The built-in toolsets.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-files</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-shell</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-lucene</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-schema</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-documents</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
