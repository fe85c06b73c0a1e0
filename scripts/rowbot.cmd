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
rem rowbot writes UTF-8. chcp would swallow piped input, so it reads from nul.
for /f "tokens=2 delims=:." %%P in ('%SystemRoot%\System32\chcp.com ^<nul') do set "ROWBOT_PAGE=%%P"
%SystemRoot%\System32\chcp.com 65001 <nul >nul 2>&1
"%ROWBOT_JAVA%" "@%~dp0scripts\java-options" "-Drowbot.installation=%~dp0." %ROWBOT_JAVA_OPTIONS% -cp "%~dp0lib\*" dev.rowbot.cli.Main %*
set "ROWBOT_STATUS=%ERRORLEVEL%"
%SystemRoot%\System32\chcp.com %ROWBOT_PAGE% <nul >nul 2>&1
exit /b %ROWBOT_STATUS%
