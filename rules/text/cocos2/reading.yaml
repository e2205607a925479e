# Assumptions
no-camera:
  en: the scene has no camera and no Canvas, so it draws nothing unless a script adds a camera
  zh: 场景中没有相机，也没有 Canvas；除非脚本添加相机，否则不会绘制任何内容
version-1:
  en: the file was saved by Creator 1.x, which has other fields and another renderer; it is counted as 2.4 would draw it
  zh: 该文件由 Creator 1.x 保存，其字段和渲染器都不同；此处按 2.4 的绘制方式计算
saved-z-index:
  en: the children of {nodes} are counted in their saved order, but Creator {version} sorts them by their saved zIndex
  zh: "{nodes} 的子节点按保存的顺序计算，但 Creator {version} 会按保存的 zIndex 对它们排序"
sub-meshes:
  en: each mesh of a model file is taken to have one sub-mesh for each material slot
  zh: 假定模型文件中的每个网格，其子网格数量等于材质槽数量
shadows:
  en: each light that casts shadows is taken to draw every caster once
  zh: 假定每个投射阴影的光源把所有投影物体各绘制一次

# What `dclint init` writes into the config
config-notes:
  en: |
    # From the project: Creator {version}.
    # The dynamic atlas is {dynamic} for this platform, as the project's scripts have it.
    # dynamic-atlas: {forced}
  zh: |
    # 来自项目：Creator {version}。
    # 根据项目脚本，此平台的动态合图处于{dynamic}状态。
    # dynamic-atlas: {forced}

# What `dclint fix` says
copies-stay:
  en: >-
    {files} {files:holds|hold} copies of {prefab} that are not auto-synced, so the fix to the prefab does not reach
    them; fix {files:that file|those files} too, or click Revert on each copy
  zh: "{files} 中有 {prefab} 的未自动同步的副本，对该预制体的修复不会影响它们；请一并修复这些文件，或在每个副本上点击“回退”"
