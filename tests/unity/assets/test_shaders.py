import pytest

from dclint.engines.unity.assets.shaders import parse_shader


def shader(body, rest=""):
    return parse_shader("test", f'Shader "Test" {{ SubShader {{ {body} }} {rest} }}')


def tagged(mode):
    return f'Pass {{ Tags {{ "LightMode" = "{mode}" }} }}'


@pytest.mark.parametrize(
    ("body", "built_in", "scriptable"),
    [
        ("Pass {} Pass {} Pass {}", 3, 1),
        ("Pass {} // Pass {}\n /* Pass {} */", 1, 1),
        ("Pass { CGPROGRAM struct Pass { }; ENDCG }", 1, 1),
        (tagged("ForwardBase") + tagged("ForwardAdd") + tagged("ShadowCaster") + tagged("Meta"), 1, 1),
        (tagged("UniversalForward") + tagged("SRPDefaultUnlit") + tagged("DepthOnly"), 2, 2),
        ('Pass {} UsePass "VertexLit/SHADOWCASTER"', 1, 1),
        ("CGPROGRAM\n#pragma surface surf Lambert\nENDCG Pass {}", 2, 2),
    ],
)
def test_passes(body, built_in, scriptable):
    found = shader(body, "SubShader { Pass {} Pass {} Pass {} Pass {} }")
    assert (found.colour_passes(False), found.colour_passes(True)) == (built_in, scriptable)


def test_tags():
    found = shader('Tags { "queue"="Transparent + 10" "DisableBatching"="True" } Pass {}')
    assert (found.queue, found.disables_batching) == (3010, True)
    plain = shader('Tags { "DisableBatching"="LODFading" } Pass {}')
    assert (plain.queue, plain.disables_batching) == (2000, False)


@pytest.mark.parametrize(
    ("code", "instancing", "srp_batcher"),
    [
        ("// #pragma multi_compile_instancing", False, False),
        ("#pragma multi_compile_instancing", True, False),
        ("#pragma surface surf Standard", True, False),
        ("#pragma surface surf Standard noinstancing", False, False),
        ("CBUFFER_START(UnityPerMaterial)", False, True),
        ('#include "Input.hlsl"', False, True),
        ('#include "Packages/urp/ShaderLibrary/Core.hlsl"', False, False),
    ],
)
def test_support(code, instancing, srp_batcher):
    found = shader(f"Pass {{ HLSLPROGRAM\n{code}\nENDHLSL }}")
    assert (found.instancing, found.srp_batcher, found.guessed) == (instancing, srp_batcher, False)


@pytest.mark.parametrize(
    ("code", "attributes"),
    [
        ("struct In { float4 p : POSITION; float2 uv : TEXCOORD0; uint id : SV_VertexID; }; v2f vert(In v) {}", 2),
        ("v2f vert (appdata_full v) {}", 8),
        ("float4 vert(float4 p : POSITION) : SV_POSITION {}", 1),
    ],
)
def test_vertex_attributes(code, attributes):
    assert shader(f"Pass {{ CGPROGRAM\n#pragma vertex vert\n{code}\nENDCG }}").attributes == attributes


def test_shadows_come_from_a_pass_or_a_fallback():
    casts = ["shadowcaster" in shader("Pass {}", rest).light_modes for rest in ('FallBack "Diffuse"', "Fallback Off")]
    assert casts == [True, False]


def test_an_unreadable_shader_has_one_pass_and_supports_everything():
    found = parse_shader("graph", "")
    assert (found.colour_passes(False), found.instancing, found.srp_batcher, found.guessed) == (1, True, True, True)
