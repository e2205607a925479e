# Why a remedy is not carried out.
by-hand:
  en: this step has to be made in the editor
  zh: 这一步需要在编辑器中手动完成
excepted:
  en: the config excepts or excludes {node}
  zh: 配置中已排除 {node}
excluded:
  en: the config excludes {path}
  zh: 配置中已排除 {path}
unreadable-user:
  en: "{path} is left as it is, because {user} cannot be read and may use it"
  zh: "{user} 无法读取，且可能用到 {path}，因此未修改后者"
raises-another:
  en: "{path} is left as it is, because {user} would cost more"
  zh: 修改 {path} 会增加 {user} 的绘制次数，因此未修改
saves-nothing:
  en: "{path} is left as it is, because a fresh count shows no saving"
  zh: 重新计数后没有减少，因此未修改 {path}
unreadable:
  en: "a file that the edit depends on cannot be read: {cause}"
  zh: 无法读取修改所依赖的文件：{cause}
malformed:
  en: a file that the edit depends on holds a value of the wrong type
  zh: 修改所依赖的文件中有类型错误的值
no-project:
  en: the file is not in a project
  zh: 该文件不在项目中
name-taken:
  en: "{path} is there already, and is never replaced"
  zh: "{path} 已存在，不会被覆盖"
material-in-model:
  en: "{material} is built in or part of a model file; extract it first"
  zh: "{material} 是内置材质或模型文件的一部分；请先提取材质"
material-not-saved:
  en: the material of {node} comes from a model file; assign it in the editor
  zh: "{node} 的材质来自模型文件；请在编辑器中指定"
settings-unreadable:
  en: the project's settings cannot be read
  zh: 无法读取项目设置
set-by-script:
  en: a script sets {name}, so change it there
  zh: "{name} 由脚本设置，请在脚本中修改"
