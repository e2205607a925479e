severity: info
engines: [cocos]
summary:
  en: A UIStaticBatch that does nothing, or holds content that it cannot bake
  zh: 不起作用的 UIStaticBatch，或其中含有无法静态合批的内容
why:
  en: >-
    Since Creator 3.4.1 the component is deprecated and empty, and it never merged textures. Before that it froze its
    subtree's vertices, which does not work for Masks, Graphics, RichText, skeletons or particles.
  zh: >-
    从 Creator 3.4.1 起该组件已废弃且没有任何作用，它也从不合并纹理。更早的版本中它会固化子树的顶点，但不支持
    Mask、Graphics、RichText、骨骼动画和粒子。
fix:
  en: Remove the component, or in an older project move such content out from under it.
  zh: 移除该组件；在旧版本项目中，请把这些内容移到它的外面。
messages:
  ignored:
    en: "{node} has a UIStaticBatch, which has done nothing since Creator 3.4.1"
    zh: "{node} 带有 UIStaticBatch，它从 Creator 3.4.1 起不再起任何作用"
  remove:
    en: remove the UIStaticBatch component
    zh: 移除 UIStaticBatch 组件
  unbakeable:
    en: the UIStaticBatch on {node} cannot bake {nodes}
    zh: "{node} 上的 UIStaticBatch 无法静态合批 {nodes}"
  move-out:
    en: move that content out from under the UIStaticBatch
    zh: 把这些内容移到 UIStaticBatch 之外
