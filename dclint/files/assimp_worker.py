"""Runs assimp in a process of its own, so that a file that crashes or hangs it cannot take the lint along.

As a script, it answers each line of standard input, a JSON path, with a line of JSON. It imports nothing of dclint.
"""

import faulthandler
import json
import sys
from typing import Any

OUT_OF_MEMORY = 12  # the exit status for it; the number is that of ENOMEM
_SECONDS_PER_FILE = 60


def describe(path: str) -> dict[str, Any]:
    import assimp_py

    steps = assimp_py.Process_Triangulate | assimp_py.Process_GlobalScale | assimp_py.Process_JoinIdenticalVertices
    scene = assimp_py.import_file(path, steps)
    found, nodes = [scene.root_node], []
    for node in found:  # it grows on the way, level by level
        children = list(range(len(found), len(found) + node.num_children))
        found += node.children or ()
        parts = list(node.mesh_indices or ())
        nodes.append({"name": node.name, "children": children, "parts": parts, "rows": node.transformation})
    return {
        "nodes": nodes,
        "parts": [
            {
                "material": mesh.material_index,
                "vertices": mesh.num_vertices,
                "indices": mesh.num_indices,
                "bounds": [pick(mesh.vertices[axis::3]) for pick in (min, max) for axis in range(3)],
            }
            for mesh in scene.meshes
        ],
        "materials": [material.get("NAME", "") for material in scene.materials],
    }


if __name__ == "__main__":
    for line in sys.stdin:
        faulthandler.dump_traceback_later(_SECONDS_PER_FILE, exit=True)
        try:
            answer = describe(json.loads(line))
        except MemoryError:
            sys.exit(OUT_OF_MEMORY)
        except (RuntimeError, ValueError):
            answer = {}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)
