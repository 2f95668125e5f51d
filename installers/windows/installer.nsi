; The per-user installer. The records live elsewhere, so the program's files can be replaced whole.
!include common.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
SetCompressor /SOLID lzma
!define USUAL "$LOCALAPPDATA\Programs\MathDice"
InstallDir "${USUAL}"
BrandingText "MathDice ${VERSION}"

!define RECORDS "$LOCALAPPDATA\MathDice"
!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define LISTING "${WINDOWS_KEY}\Uninstall\MathDice"

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP side.bmp
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\MathDice.exe"
!define MUI_COMPONENTSPAGE_NODESC
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_COMPONENTS
!insertmacro MUI_UNPAGE_INSTFILES
!include words.nsh

Var was_running

!macro error_if_running program
  ${If} ${FileExists} "$INSTDIR\python\${program}"
    FileOpen $2 "$INSTDIR\python\${program}" a
    FileClose $2
  ${EndIf}
!macroend

; Ask a running copy to stop, as logging off would, and wait until Windows has let go of its files.
!macro remove_program
  ${For} $1 1 120
    FindWindow $0 MathDice "$INSTDIR\python"
    ${If} $0 <> 0
      StrCpy $was_running yes
      SendMessage $0 ${WM_CLOSE} 0 0 /TIMEOUT=30000
    ${EndIf}
    ClearErrors
    !insertmacro error_if_running python.exe
    !insertmacro error_if_running pythonw.exe
    ${IfNot} ${Errors}
      ${ExitFor}
    ${EndIf}
    Sleep 500
  ${Next}
  ${If} $1 > 120
    MessageBox MB_ICONSTOP "$(STILL_RUNNING)" /SD IDOK
    Abort
  ${EndIf}
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
  RMDir /r "$INSTDIR\commands"
!macroend

Section
  ${If} $INSTDIR != "${USUAL}" ; by /D=
  ${AndIf} ${FileExists} "$INSTDIR\python"
  ${AndIfNot} ${FileExists} "$INSTDIR\MathDice.exe"
    MessageBox MB_ICONSTOP "$INSTDIR has a python folder that is not MathDice's. Install it somewhere else." /SD IDOK
    Abort
  ${EndIf}
  !insertmacro remove_program
  SetOutPath "$INSTDIR"
  File /r "${APP}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\MathDice.lnk" "$INSTDIR\MathDice.exe"
  CreateShortcut "$DESKTOP\MathDice.lnk" "$INSTDIR\MathDice.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName MathDice
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\MathDice.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The MathDice authors"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  ; A silent install has no last page to offer this, and tablets are waiting.
  ${If} ${Silent}
  ${AndIf} $was_running == yes
    Exec '"$INSTDIR\MathDice.exe" --no-browser'
  ${EndIf}
SectionEnd

Section "un.MathDice"
  SectionIn RO
  !insertmacro remove_program
  Delete "$INSTDIR\MathDice.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\MathDice.lnk"
  Delete "$DESKTOP\MathDice.lnk"
  DeleteRegValue HKCU "${WINDOWS_KEY}\Run" MathDice
  DeleteRegKey HKCU "${LISTING}"
SectionEnd

Section /o "un.$(THE_RECORDS)" records_section
  MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 "$(REALLY)" /SD IDYES IDNO keep
  RMDir /r "${RECORDS}"
  keep:
SectionEnd

Function un.onInit
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /DELETERECORDS $1
  ${IfNot} ${Errors}
    SectionSetFlags ${records_section} ${SF_SELECTED}
  ${EndIf}
FunctionEnd
