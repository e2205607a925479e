# Unity's own wording of shared messages, by their whole keys.
move.regroup: &reorder
  en: change Order in Layer so that {nodes} {nodes:draws|draw} right {side} {anchor}
  zh: 调整 Order in Layer，使 {nodes} 紧接在 {anchor} {side}绘制
move.siblings: *reorder
missing-instancing.enable: &instancing
  en: tick Enable GPU Instancing on {material}
  zh: 在 {material} 上勾选 Enable GPU Instancing
missing-instancing.own-material: *instancing
material-instance.share-script:
  en: "`{expression}` copies the material; use `sharedMaterial`, or switch between a few shared materials"
  zh: "`{expression}` 会复制材质；请改用 `sharedMaterial`，或在几个共享材质之间切换"
