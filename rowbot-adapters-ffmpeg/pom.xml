<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowbot</groupId>
    <artifactId>rowbot-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rowbot-adapters-ffmpeg</artifactId>
  <description>Edits and records video with ffmpeg, and prepares pictures for models.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-ports</artifactId>
    </dependency>
    <dependency>
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-webp</artifactId>
      <version>3.15.0</version>
    </dependency>
    <dependency>
      <groupId>dev.rowbot</groupId>
      <artifactId>rowbot-adapters-shell</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
