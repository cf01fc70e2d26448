#!/usr/bin/python3
"""Draws an exported frame with OpenGL, and saves what each pass leaves (docs/export.md).

usage: replay.py EXPORT CAPTURES

It shares no code with Ingot, and is a pattern for an engine's own loader. It takes uniform blocks
and 2D samplers, which is all that Ingot's own shaders use. Needs PyOpenGL, Pillow and EGL.
"""
import array
import ctypes
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

os.environ.setdefault("PYOPENGL_PLATFORM", "egl")
os.environ.setdefault("EGL_PLATFORM", "surfaceless")
from OpenGL import EGL, GL
from PIL import Image

# An object of frame.json.
Entry = dict[str, Any]

# The channels, type and bytes of a texel in a raw file.
TEXELS = {
    "GL_RGBA8": (GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, 4),
    "GL_R16F": (GL.GL_RED, GL.GL_HALF_FLOAT, 2),
    "GL_RGBA16F": (GL.GL_RGBA, GL.GL_HALF_FLOAT, 8),
    "GL_R32F": (GL.GL_RED, GL.GL_FLOAT, 4),
    "GL_RGBA32F": (GL.GL_RGBA, GL.GL_FLOAT, 16),
    "GL_R32I": (GL.GL_RED_INTEGER, GL.GL_INT, 4),
    **{f"GL_DEPTH_COMPONENT{bits}": (GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT, 4)
       for bits in ("16", "24", "32F")},
}
BUFFER_SAMPLERS = (GL.GL_SAMPLER_BUFFER, GL.GL_INT_SAMPLER_BUFFER)
SAMPLERS = (GL.GL_SAMPLER_2D, GL.GL_SAMPLER_2D_SHADOW, GL.GL_INT_SAMPLER_2D, *BUFFER_SAMPLERS)
FLOAT_INPUTS = (GL.GL_FLOAT, GL.GL_FLOAT_VEC2, GL.GL_FLOAT_VEC3, GL.GL_FLOAT_VEC4)


def gl(name: str) -> Any:
    return getattr(GL, name)


def ints(*values: int) -> Any:
    return (ctypes.c_int * len(values))(*values)


def floats(values: list[float]) -> Any:
    return (ctypes.c_float * len(values))(*values)


def switch(capability: int, is_on: bool) -> bool:
    (GL.glEnable if is_on else GL.glDisable)(capability)
    return is_on


def open_context() -> None:
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    context = EGL.eglCreateContext(display, None, EGL.EGL_NO_CONTEXT, ints(
        EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 5, EGL.EGL_NONE))
    EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
    GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
    GL.glPixelStorei(GL.GL_PACK_ALIGNMENT, 1)


def make_buffer(data: bytes) -> Any:
    buffer = GL.glGenBuffers(1)
    GL.glBindBuffer(GL.GL_COPY_WRITE_BUFFER, buffer)
    GL.glBufferData(GL.GL_COPY_WRITE_BUFFER, len(data), data, GL.GL_STATIC_DRAW)
    return buffer


class Texture:
    def __init__(self, entry: Entry, files: Sequence[Path] = ()) -> None:
        self.entry = entry
        self.width, self.height = entry["width"], entry["height"]
        self.channels, self.type, self.texel_bytes = TEXELS[entry["format"]]
        self.id = GL.glGenTextures(1)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.id)
        GL.glTexStorage2D(GL.GL_TEXTURE_2D, max(len(files), 1), gl(entry["format"]),
                          self.width, self.height)
        for level, file in enumerate(files):
            if file.suffix == ".png":
                texels = Image.open(file).transpose(Image.FLIP_TOP_BOTTOM).tobytes()
            else:
                texels = file.read_bytes()
            GL.glTextureSubImage2D(self.id, level, 0, 0, max(self.width >> level, 1),
                                   max(self.height >> level, 1), self.channels, self.type, texels)

    def clear(self, value: list[float]) -> None:
        channels = GL.GL_DEPTH_COMPONENT if self.channels == GL.GL_DEPTH_COMPONENT else GL.GL_RGBA
        GL.glClearTexImage(self.id, 0, channels, GL.GL_FLOAT, floats(value))

    def copy_from(self, source: "Texture") -> "Texture":
        GL.glCopyImageSubData(source.id, GL.GL_TEXTURE_2D, 0, 0, 0, 0,
                              self.id, GL.GL_TEXTURE_2D, 0, 0, 0, 0, self.width, self.height, 1)
        return self

    def read(self) -> bytes:
        data = ctypes.create_string_buffer(self.width * self.height * self.texel_bytes)
        GL.glGetTextureImage(self.id, 0, self.channels, self.type, len(data), data)
        return data.raw

    def as_buffer_texture(self) -> Any:
        texture = GL.glGenTextures(1)
        GL.glBindTexture(GL.GL_TEXTURE_BUFFER, texture)
        GL.glTexBuffer(GL.GL_TEXTURE_BUFFER, gl(self.entry["format"]), make_buffer(self.read()))
        GL.glBindTexture(GL.GL_TEXTURE_BUFFER, 0)
        return texture

    def save(self, file: Path) -> None:
        """Other formats than RGBA8 have a pixel for each 32-bit word, with its high byte in red."""
        data = self.read()
        words = array.array("I", array.array("H", data) if self.texel_bytes == 2 else data)
        if self.entry["format"] != "GL_RGBA8":
            words.byteswap()
        picture = Image.frombytes("RGBA", (len(words) // self.height, self.height), words.tobytes())
        picture.transpose(Image.FLIP_TOP_BOTTOM).save(file)


class Program:
    def __init__(self, folder: Path, entry: Entry) -> None:
        self.id = GL.glCreateProgram()
        for stage, kind in ("vertex", GL.GL_VERTEX_SHADER), ("fragment", GL.GL_FRAGMENT_SHADER):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, [(folder / entry[stage]["file"]).read_bytes()])
            GL.glCompileShader(shader)
            GL.glAttachShader(self.id, shader)
        GL.glLinkProgram(self.id)
        if not GL.glGetProgramiv(self.id, GL.GL_LINK_STATUS):
            sys.exit(f"{entry['fragment']['file']}: {GL.glGetProgramInfoLog(self.id)}")
        self.inputs = self.find(GL.GL_PROGRAM_INPUT, GL.GL_LOCATION, GL.GL_TYPE)
        self.outputs = self.find(GL.GL_PROGRAM_OUTPUT, GL.GL_LOCATION, GL.GL_ARRAY_SIZE)
        self.samplers = self.find(GL.GL_UNIFORM, GL.GL_LOCATION, GL.GL_TYPE)
        self.blocks = self.find(GL.GL_UNIFORM_BLOCK, GL.GL_BUFFER_DATA_SIZE)
        for name, _, kind in self.samplers:
            if kind not in SAMPLERS:
                sys.exit(f"{entry['fragment']['file']}: {name} is neither in a block nor a 2D or buffer sampler")

    def find(self, interface: int, *properties: int) -> list[tuple[Any, ...]]:
        """The name and properties of each resource, but for those whose first is negative."""
        count, name, values = ints(0), ctypes.create_string_buffer(256), ints(*properties)
        GL.glGetProgramInterfaceiv(self.id, interface, GL.GL_ACTIVE_RESOURCES, count)
        found = []
        for index in range(count[0]):
            GL.glGetProgramResourceName(self.id, interface, index, len(name), ints(0), name)
            GL.glGetProgramResourceiv(self.id, interface, index, len(values), ints(*properties),
                                      len(values), ints(0), values)
            if values[0] >= 0:
                found.append((name.value.decode(), *values))
        return found

    def writes(self, color: int) -> bool:
        return any(first <= color < first + count for _, first, count in self.outputs)


class Mesh:
    def __init__(self, folder: Path, entry: Entry) -> None:
        self.entry = entry
        self.vertices = make_buffer((folder / entry["vertices"]).read_bytes())
        self.indices = make_buffer((folder / entry["indices"]).read_bytes())

    def draw(self, program: Program, ranges: list[list[int]]) -> None:
        vertex_array = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(vertex_array)
        GL.glBindVertexBuffer(0, self.vertices, 0, self.entry["stride"])
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self.indices)
        for name, location, kind in program.inputs:
            is_float = kind in FLOAT_INPUTS
            attribute = self.entry["attributes"].get(name)
            if attribute is None:
                (GL.glVertexAttrib4f if is_float else GL.glVertexAttribI4i)(location, 0, 0, 0, 1)
                continue
            layout = location, attribute["components"], gl(attribute["type"])
            if is_float:
                GL.glVertexAttribFormat(*layout, attribute["normalized"], attribute["offset"])
            else:
                GL.glVertexAttribIFormat(*layout, attribute["offset"])
            GL.glVertexAttribBinding(location, 0)
            GL.glEnableVertexAttribArray(location)
        for first, count in ranges:
            GL.glDrawElements(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, ctypes.c_void_p(4 * first))
        GL.glDeleteVertexArrays(1, [vertex_array])


def make_sampler(entry: Entry, is_shadow: bool) -> Any:
    sampler = GL.glGenSamplers(1)
    for key in "min_filter", "mag_filter", "wrap_s", "wrap_t":
        GL.glSamplerParameteri(sampler, gl("GL_TEXTURE_" + key.upper()), gl(entry[key]))
    GL.glSamplerParameterfv(sampler, GL.GL_TEXTURE_BORDER_COLOR, floats(entry["border_color"]))
    if is_shadow:
        GL.glSamplerParameteri(sampler, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
        GL.glSamplerParameteri(sampler, GL.GL_TEXTURE_COMPARE_FUNC, gl(entry["compare"]))
    return sampler


def apply_state(state: Entry, program: Program, target: Texture) -> None:
    GL.glViewport(*(state["viewport"] or (0, 0, target.width, target.height)))
    if switch(GL.GL_SCISSOR_TEST, state["scissor"] is not None):
        GL.glScissor(*state["scissor"])
    if switch(GL.GL_CULL_FACE, state["cull"] != "GL_NONE"):
        GL.glCullFace(gl(state["cull"]))
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glDepthFunc(gl(state["depth_compare"]))
    GL.glDepthMask(state["depth_write"])
    GL.glClipControl(GL.GL_LOWER_LEFT, gl(state["clip_depth"]))
    switch(GL.GL_POLYGON_OFFSET_FILL, any(state["polygon_offset"]))
    GL.glPolygonOffset(*state["polygon_offset"])
    GL.glBlendColor(*state["blend_constant"])
    for index, color in enumerate(state["colors"]):
        GL.glColorMaski(index, *(is_on and program.writes(index) for is_on in color["write_mask"]))
        (GL.glEnablei if color["blend"] else GL.glDisablei)(GL.GL_BLEND, index)
        if color["blend"]:
            parts = color["blend"]["rgb"], color["blend"]["alpha"]
            GL.glBlendFuncSeparatei(
                index, *(gl(part[side]) for part in parts for side in ("source", "destination")))
            GL.glBlendEquationSeparatei(index, *(gl(part["equation"]) for part in parts))


class Replay:
    def __init__(self, folder: Path, frame: Entry) -> None:
        self.uniforms = (folder / frame["uniforms"]).read_bytes()
        self.programs = [Program(folder, entry) for entry in frame["programs"]]
        self.meshes = [Mesh(folder, entry) for entry in frame["meshes"]]
        self.textures = [Texture(entry, [folder / level for level in entry["levels"]])
                         for entry in frame["textures"]]
        self.targets: list[Texture] = []
        for entry in frame["targets"]:
            self.targets.append(Texture(entry, [folder / entry["initial"]] if "initial" in entry else []))
            if "initial" not in entry:
                self.targets[-1].clear(entry["clear_value"])

    def image(self, entry: Entry) -> Texture:
        if "target" in entry:
            return self.targets[int(entry["target"])]
        return self.textures[int(entry["texture"])]

    def run(self, step: Entry) -> None:
        if step["type"] == "clear":
            self.targets[step["target"]].clear(step["value"])
        elif step["type"] == "copy":
            self.targets[step["target"]].copy_from(self.image(step["source"]))
        else:
            self.draw_pass(step)

    def draw_pass(self, step: Entry) -> None:
        slots = {GL.GL_COLOR_ATTACHMENT0 + i: self.targets[color] for i, color in enumerate(step["colors"])}
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
        GL.glDrawBuffers(len(slots), list(slots) or [GL.GL_NONE])
        if step["depth"] is not None:
            slots[GL.GL_DEPTH_ATTACHMENT] = self.targets[step["depth"]]
        for slot, target in slots.items():
            GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, slot, target.id, 0)
        # A pass reads its own targets as they were before it.
        before = {target: Texture(target.entry).copy_from(target) for target in slots.values()}
        for draw in step["draws"]:
            program = self.programs[draw["program"]]
            GL.glUseProgram(program.id)
            self.bind_blocks(program, draw["uniforms"])
            self.bind_samplers(program, draw["samplers"], before)
            apply_state(draw["state"], program, next(iter(slots.values())))
            self.meshes[draw["mesh"]].draw(program, draw["ranges"])
        GL.glDeleteTextures([copy.id for copy in before.values()])

    def bind_blocks(self, program: Program, uniforms: Entry) -> None:
        for index, (name, size) in enumerate(program.blocks):
            place = uniforms.get(name, {"offset": 0, "size": 0})
            data = self.uniforms[place["offset"]:place["offset"] + place["size"]]
            GL.glUniformBlockBinding(program.id, index, index)
            GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, index, make_buffer(data.ljust(size, b"\0")))

    def bind_samplers(self, program: Program, samplers: Entry, before: dict[Texture, Texture]) -> None:
        for unit, (name, location, kind) in enumerate(program.samplers):
            GL.glUniform1i(location, unit)
            if name not in samplers:
                GL.glBindTextureUnit(unit, 0)
                continue
            image = self.image(samplers[name])
            if kind in BUFFER_SAMPLERS:
                GL.glBindTextureUnit(unit, image.as_buffer_texture())
                continue
            GL.glBindTextureUnit(unit, before.get(image, image).id)
            GL.glBindSampler(unit, make_sampler(samplers[name], kind == GL.GL_SAMPLER_2D_SHADOW))


def main(folder: Path, captures: Path) -> None:
    frame = json.loads((folder / "frame.json").read_bytes())
    open_context()
    replay = Replay(folder, frame)
    captures.mkdir(exist_ok=True)
    for step in frame["passes"]:
        replay.run(step)
        for output in step["expected"]:
            replay.targets[output["target"]].save(captures / (Path(output["file"]).stem + ".png"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
