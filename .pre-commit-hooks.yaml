- id: dclint
  name: dclint
  description: Fails on any finding in the staged scenes and prefabs.
  entry: dclint check
  language: python
  files: '(?i)\.(scene|prefab|unity)$'
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: dclint-diff
  name: dclint (what got worse)
  description: Fails only on what this change makes worse, in every scene and prefab that it reaches.
  entry: dclint check --changed
  language: python
  files: '(?i)\.(scene|prefab|unity|meta|mtl|mat|pac|effect|shader|asset|fbx|gltf|glb|spriteatlas|spriteatlasv2)$|(^|/)assets/.*\.(ts|cs)$|(^|/)settings/v2/packages/(engine|project)\.json$'
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: dclint-fix
  name: dclint fix
  description: Applies the fixes that leave every pixel as it was.
  entry: dclint fix
  language: python
  files: '(?i)\.(scene|prefab)$'
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: dclint-budget
  name: dclint budget
  description: Fails when the slot ledger of a manifest, scene or prefab is over its budget.
  entry: dclint budget --skip-other
  language: python
  files: '(?i)\.(scene|prefab|unity|json|ya?ml)$'
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
