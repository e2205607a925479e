"""Model files (glTF, GLB and FBX): their meshes, and the prefabs that the editor makes of them on import."""

from dclint.engines.cocos3.models.read import MeshShape, Model, read_model

__all__ = ["MeshShape", "Model", "read_model"]
