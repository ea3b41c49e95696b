@echo off
rem Double-click this to start Mystery Hand Companion.
setlocal
title Mystery Hand Companion
pushd "%~dp0"
if not exist run.py goto zipped

rem One of the app's packages is built only for x64 Python, which Windows on Arm runs too.
set "SUITS=import sys, sysconfig; sys.exit(0 if sys.version_info[:2] >= (3, 11) and sysconfig.get_platform() == 'win-amd64' else 1)"
set "FOUND="
for %%V in (3 3.14-64 3.13-64 3.12-64 3.11-64) do call :try py -%%V
call :try python
for /d %%D in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~D\python.exe"
for /d %%D in ("%ProgramFiles%\Python3*") do call :try "%%~D\python.exe"
if not defined FOUND goto missing

%FOUND% run.py serve --open %*
if errorlevel 1 goto stay
exit /b 0

:try
if defined FOUND goto :eof
%1 %2 -c "%SUITS%" >nul 2>nul <nul
if "%errorlevel%"=="0" set FOUND=%1 %2
goto :eof

:zipped
echo This folder is still zipped. Close this window, right-click the zip file and choose "Extract All".
echo Then double-click "Start on Windows" in the new folder.
goto stay

:missing
echo This app needs Python 3.11 or later, which is free.
echo.
echo   1. Go to https://www.python.org/downloads/windows/
echo   2. Under the newest stable release, choose "Windows installer (64-bit)", even on an Arm computer.
echo   3. Open the file that arrives, and press "Install Now".
echo   4. Double-click "Start on Windows" again.

:stay
echo.
pause
exit /b 1
