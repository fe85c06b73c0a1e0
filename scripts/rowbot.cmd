@echo off
rem Runs rowbot on Windows. scripts/release puts this file at the top of the archive.
setlocal
set "ROWBOT_JAVA=%JAVA_HOME%\bin\java.exe"
rem Only the PATH is searched: a bare "java" would also be looked for in the current folder.
if not defined JAVA_HOME set "ROWBOT_JAVA="
if not exist "%ROWBOT_JAVA%" for %%J in (java.exe) do set "ROWBOT_JAVA=%%~$PATH:J"
if not defined ROWBOT_JAVA (
  echo rowbot: Java is missing. Install a JDK, version 17 or later. 1>&2
  exit /b 1
)
"%ROWBOT_JAVA%" "@%~dp0scripts\java-options" "-Drowbot.installation=%~dp0." %ROWBOT_JAVA_OPTIONS% -cp "%~dp0lib\*" dev.rowbot.cli.Main %*
exit /b %ERRORLEVEL%
