; What the installer and the launcher share.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name MathDice
OutFile "${OUT}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName MathDice
VIAddVersionKey FileDescription MathDice
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The MathDice authors"
