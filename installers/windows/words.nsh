; The installer speaks the language of Windows, or else English.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE Arabic

LangString WELCOME ${LANG_ENGLISH} "This installs MathDice for you alone. It needs no administrator and no internet.$\n$\nIf you have MathDice already, your classes and games are kept."
LangString WELCOME ${LANG_SPANISH} "MathDice se instalará solo para ti. No necesita administrador ni internet.$\n$\nSi ya tienes MathDice, tus clases y partidas se conservan."
LangString WELCOME ${LANG_FRENCH} "MathDice sera installé pour votre compte uniquement, sans administrateur ni internet.$\n$\nSi vous avez déjà MathDice, vos classes et vos parties sont conservées."
LangString WELCOME ${LANG_ARABIC} "سيُثبَّت MathDice لحسابك فقط، دون حاجة إلى مسؤول أو إنترنت.$\n$\nإن كان MathDice مثبّتًا من قبل فستبقى صفوفك وألعابك."

LangString STILL_RUNNING ${LANG_ENGLISH} "MathDice is still running, so nothing was changed. Restart the computer, and try again."
LangString STILL_RUNNING ${LANG_SPANISH} "MathDice sigue en marcha, así que no se ha cambiado nada. Reinicia el equipo y vuelve a intentarlo."
LangString STILL_RUNNING ${LANG_FRENCH} "MathDice est encore en marche : rien n’a été modifié. Redémarrez l’ordinateur et réessayez."
LangString STILL_RUNNING ${LANG_ARABIC} "ما زال MathDice يعمل، فلم يتغيّر شيء. يُرجى إعادة تشغيل الحاسوب والمحاولة من جديد."

LangString THE_RECORDS ${LANG_ENGLISH} "The children's records and backups"
LangString THE_RECORDS ${LANG_SPANISH} "Los registros y las copias de seguridad"
LangString THE_RECORDS ${LANG_FRENCH} "Les données des enfants et les sauvegardes"
LangString THE_RECORDS ${LANG_ARABIC} "سجلات الأطفال والنسخ الاحتياطية"

LangString REALLY ${LANG_ENGLISH} "Delete every class, child, game and backup? This cannot be undone."
LangString REALLY ${LANG_SPANISH} "¿Borrar todas las clases, registros, partidas y copias de seguridad? No se puede deshacer."
LangString REALLY ${LANG_FRENCH} "Supprimer toutes les classes, données, parties et sauvegardes ? C’est définitif."
LangString REALLY ${LANG_ARABIC} "هل تُحذف كل الصفوف والسجلات والألعاب والنسخ الاحتياطية؟ لا يمكن التراجع عن ذلك."
