<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbot</groupId>
    <artifactId>rowbot-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rowbot-adapters-browser</artifactId>
  <description>Chromium through Playwright, fetching pages, and web search.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-ports</artifactId>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
      <version>5.3.6</version>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
