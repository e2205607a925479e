no-screens:
  en: dclint cannot put screens together for this engine
  zh: dclint 还不能为这个引擎组合界面
no-notes:
  en: "# dclint reads no settings of this engine's projects."
  zh: "# dclint 不读取这个引擎的项目设置。"
