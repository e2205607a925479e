# Why the Cocos editor leaves a Label or an order as it is.
label-not-saved:
  en: the engine adds the Label of {node} when it loads, so no file holds it
  zh: "{node} 的 Label 由引擎在加载时添加，不在任何文件中"
cache-mode-overridden:
  en: an instance of the prefab overrides the Cache Mode of {node}; change it there
  zh: 预制体的某个实例覆盖了 {node} 的 Cache Mode，请在该实例上修改
bitmap-wears-out:
  en: with BITMAP, {node} would take new room in the dynamic atlas again and again
  zh: 使用 BITMAP 时，{node} 会反复占用动态合图的空间
order-matters:
  en: a player or a script could notice another order of the children of {node}
  zh: 调整 {node} 的子节点顺序可能影响画面或脚本
order-costs-a-user:
  en: another order of the children of {node} would add draw calls where the prefab is used
  zh: 调整 {node} 的子节点顺序会增加使用该预制体之处的绘制次数
