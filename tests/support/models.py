"""Small model files, and the .meta that the editor would write for them."""

import json
import struct

MODEL = "0b0c5a52-6a0e-4c55-9d0e-3f1f6f0c7a11"


def model_meta(meshes, materials=(), scenes=1, animations=0, skins=0, **settings):
    """Sub-assets get the keys mesh0, material0, scene0 and so on."""
    kinds = {
        "mesh": meshes,
        "material": materials,
        "scene": ["scene"] * scenes,
        "animation": ["take"] * animations,
        "skeleton": ["skin"] * skins,
    }
    subs = {
        f"{kind}{index}": {"importer": f"gltf-{kind}", "name": f"{name}.{kind}", "userData": {"gltfIndex": index}}
        for kind, names in kinds.items()
        for index, name in enumerate(names)
    }
    return {"importer": "gltf", "uuid": MODEL, "subMetas": subs, "userData": settings}


def gltf(nodes, meshes, roots=(0,)):
    """Each mesh is the list of its sub-meshes' materials. Sub-mesh n spans a cube from -1 to n + 1."""
    accessors = [{"min": [-1] * 3, "max": [part + 1] * 3} for part in range(4)]
    parts = [
        [{"attributes": {"POSITION": part}, "material": material} for part, material in enumerate(mesh)]
        for mesh in meshes
    ]
    meshes = [{"primitives": each} for each in parts]
    return json.dumps({"scenes": [{"nodes": roots}], "nodes": nodes, "meshes": meshes, "accessors": accessors}).encode()


def glb(text):
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s4s", 4, b"BIN\0", b"\xff" * 4)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def fbx():
    """In centimetres: Body has two materials and a pivot, and holds Lid, which has none."""

    def geometry(id, materials):
        return f"""
  Geometry: {id}, "Geometry::", "Mesh" {{
    Vertices: *12 {{
      a: 0,0,0,100,0,0,100,200,0,0,200,0
    }}
    PolygonVertexIndex: *6 {{
      a: 0,1,-3,0,2,-4
    }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "ByPolygon"
      ReferenceInformationType: "IndexToDirect"
      Materials: *2 {{
        a: {materials}
      }}
    }}
    Layer: 0 {{
      LayerElement:  {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}"""

    return f"""; FBX 7.4.0 project file
FBXHeaderExtension:  {{
  FBXVersion: 7400
}}
GlobalSettings:  {{
  Properties70:  {{
    P: "UnitScaleFactor", "double", "Number", "",1
  }}
}}
Objects:  {{{geometry(1, "0,1")}{geometry(2, "0,0")}
  Model: 11, "Model::Body", "Mesh" {{
    Properties70:  {{
      P: "Lcl Translation", "Lcl Translation", "", "A",300,0,0
      P: "PreRotation", "Vector3D", "Vector", "",-90,0,0
    }}
  }}
  Model: 12, "Model::Lid", "Mesh" {{
    Version: 232
  }}
  Material: 21, "Material::Wood", "" {{
    Version: 102
  }}
  Material: 22, "Material::Iron", "" {{
    Version: 102
  }}
}}
Connections:  {{
  C: "OO",11,0
  C: "OO",12,11
  C: "OO",1,11
  C: "OO",2,12
  C: "OO",21,11
  C: "OO",22,11
}}
""".encode()
