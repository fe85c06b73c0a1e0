<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbot</groupId>
    <artifactId>rowbot-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rowbot-examples</artifactId>
  <description>Small programs that the docs quote and the build runs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-features</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-models</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-shell</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-files</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-langchain4j</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-springai</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-client-chat</artifactId>
      <version>2.0.2</version>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
