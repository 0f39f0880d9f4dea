@echo off
rem Starts DSH Chat Viewer with the first Python 3.14 or later that it finds. Installs nothing.
rem Keep this file ASCII with CRLF line ends, and keep paths out of bracketed blocks: a path may hold a bracket.
setlocal EnableExtensions DisableDelayedExpansion
set "viewer_server=%~dp0server.py"

rem Asked for a version that they lack, both kinds of py.exe may otherwise download it.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "PYLAUNCHER_ALLOW_INSTALL="
set "PYLAUNCHER_ALWAYS_INSTALL="

if not defined DSH_VIEWER_PYTHON goto search
set viewer_python="%DSH_VIEWER_PYTHON:"=%"
call :probe
if "%errorlevel%"=="0" goto start
>&2 echo DSH_VIEWER_PYTHON is %viewer_python%, which is not a working Python 3.14 or later. Looking for another.

:search
set viewer_python="C:\pixi_env\.pixi\envs\default\python.exe"
call :probe
if "%errorlevel%"=="0" goto start
set viewer_python=py -3.14
call :probe
if "%errorlevel%"=="0" goto start
set viewer_python=python
call :probe
if "%errorlevel%"=="0" goto start

>&2 echo DSH Chat Viewer needs Python 3.14 or later, and found none.
>&2 echo Install it from https://www.python.org/downloads/ or with: winget install Python.Python.3.14
>&2 echo If you have it already, set DSH_VIEWER_PYTHON to the full path of its python.exe.
rem timeout.exe fails unless its input is a console, and only then is there someone to press a key.
"%SystemRoot%\System32\timeout.exe" /t 0 >nul 2>nul
if not "%errorlevel%"=="1" pause >&2
exit /b 1

:start
%viewer_python% "%viewer_server%" %*
set "viewer_status=%errorlevel%"
if "%viewer_status%"=="0" exit /b 0
rem A double-clicked window would close on the message. A command such as search was typed in one that stays.
%viewer_python% -P -c "import os, sys; sys.exit(not os.isatty(0) or any(word in sys.argv for word in 'list search usage files history export check repair salvage'.split()))" %*
if "%errorlevel%"=="0" pause >&2
exit /b %viewer_status%

:probe
rem Only running it tells a Python from the Microsoft Store's stub. "call" comes back from a .bat shim too.
call %viewer_python% -P -c "import sys, compression.zstd; sys.exit(sys.hexversion < 0x030E0000)" <nul >nul 2>nul
exit /b %errorlevel%
