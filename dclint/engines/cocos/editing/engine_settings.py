"""Changes the project's macros."""

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.editing.edits import CocosEdit, CreateFile, SetValue
from dclint.engines.cocos.settings import ENGINE_FILE
from dclint.model.editor import Fix, Refusal
from dclint.model.intent import ResizeVertexBuffers


def resize_vertex_buffers(intent: ResizeVertexBuffers, drawing: Drawing) -> Fix:
    project, buffer = drawing.project, drawing.draw_list.vertex_buffer
    if not project.in_project:
        raise Refusal("fix.no-project")
    if project.unreadable:
        raise Refusal("fix.settings-unreadable")
    if buffer and buffer.kb != project.buffer_kb:
        raise Refusal("fix.set-by-script", name="BATCHER2D_MEM_INCREMENT")
    edits: list[CocosEdit] = [SetValue(ENGINE_FILE, ("macroConfig", "BATCHER2D_MEM_INCREMENT"), intent.kb)]
    if ENGINE_FILE not in drawing.library.tree.listing:
        edits.insert(0, CreateFile(ENGINE_FILE, {"__version__": "1.0.0"}))
    return Fix("buffer", False, edits)
