; MathDice.exe, which starts the bundled Python with no console.
!include common.nsh
!include FileFunc.nsh
!include LogicLib.nsh
Icon icon.ico
SilentInstall silent

Section
  ${GetParameters} $0
  ${If} ${FileExists} "$EXEDIR\records\*.*"
    StrCpy $0 '--data-dir "$EXEDIR\records" $0'
  ${EndIf}
  SetOutPath $PROFILE ; or the browser would inherit this folder, and keep it from being removed
  ClearErrors
  Exec '"$EXEDIR\python\pythonw.exe" -m mathdice.launch $0'
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "MathDice could not start: $EXEDIR\python\pythonw.exe is missing or is not allowed to run.$\n$\nIf MathDice is still in its zip, right-click the zip and choose Extract All first."
  ${EndIf}
SectionEnd
