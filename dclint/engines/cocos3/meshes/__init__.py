"""3D: what the forward pipeline draws for each camera, with everything in view."""

MESH_RENDERERS = ("cc.MeshRenderer", "cc.SkinnedMeshRenderer", "cc.SkinnedMeshBatchRenderer")
MODEL_RENDERERS = (*MESH_RENDERERS, "cc.ParticleSystem", "cc.SpriteRenderer", "cc.Line", "cc.Billboard", "cc.Terrain")
