severity: error
engines: [cocos, cocos2, unity]
summary:
  en: A file or screen over the budget set for it
  zh: 超出预算的文件或界面
why:
  en: A budget turns the team's limit for a screen into a gate. The excess is the cost. With no budget set, the rule is silent.
  zh: 预算把团队为界面定下的上限变成一道关卡，超出的部分就是开销。未设置预算时此规则不会报告。
fix:
  en: Run `dclint plan`, or apply the other findings, costliest first. A screen has its own `budget`. Set budgets for particular files under `overrides`.
  zh: 运行 `dclint plan`，或从开销最大的开始处理其他问题。界面有自己的 `budget`。可以在 `overrides` 中为特定文件设置预算。
options:
  max:
    schema:
      type: [integer, object]
      minimum: 0
      additionalProperties: false
      properties:
        low: {type: integer, minimum: 0}
        mid: {type: integer, minimum: 0}
        high: {type: integer, minimum: 0}
    default: null
    help:
      en: "The budget: one number, or one for each tier, as in `{{low: 20, mid: 40}}`."
      zh: "预算：一个数字，或为每个档位各设一个，例如 `{{low: 20, mid: 40}}`。"
messages:
  over:
    en: the file costs {total} draw calls, over its budget of {budget}
    zh: "{total} 次绘制超出了 {budget} 次的预算"
  screen:
    en: the screen {name} costs {total} draw calls, over its budget of {budget}
    zh: "界面 {name} 的 {total} 次绘制超出了 {budget} 次的预算"
  copies:
    en: "{copies} copies cost {total} draw calls, over the budget of {budget}"
    zh: "{copies} 个副本的 {total} 次绘制超出了 {budget} 次的预算"
  reduce:
    en: apply the other findings, or run `dclint explain` to see what each call draws
    zh: 处理其他问题，或运行 `dclint explain` 查看每次绘制的内容
