// Makes glTF parts alike, so that three shaders draw them all. Each further one would keep a first picture waiting.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  type MeshStandardMaterial,
} from "three";

const white = new DataTexture(new Uint8Array([255, 255, 255, 255]));
white.needsUpdate = true;

/** Returns a likeness of a material. Glass is merely see-through, and metal has a highlight of its own colour. */
export function finishOf(original: MeshStandardMaterial): MeshPhongMaterial {
  const { color, map, emissive, emissiveIntensity, emissiveMap, alphaTest, opacity } = original;
  const clear = original instanceof MeshPhysicalMaterial ? original.transmission : 0;
  const metal = original.metalnessMap ? 0 : original.metalness;
  const rough = Math.max(0.2, original.roughnessMap ? 0.7 : original.roughness);
  const transparent = original.transparent || clear > 0;
  return new MeshPhongMaterial({
    color: color.clone().multiplyScalar(1 - 0.3 * metal),
    map: map ? Object.assign(map.channel === 0 ? map : map.clone(), { channel: 0, anisotropy: 2 }) : white,
    specular: new Color().setScalar(0.03).lerp(color, 0.4 * metal),
    shininess: Math.min(120, 2 / rough ** 4),
    emissive: emissive.clone().multiplyScalar(Math.min(1, emissiveIntensity) * (emissiveMap ? 0.3 : 1)),
    alphaTest: transparent ? 0 : alphaTest,
    opacity: opacity * (1 - 0.75 * clear),
    transparent,
    depthWrite: !transparent,
    vertexColors: true,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** Returns the triangles of a part with the attributes that a finish takes, and no others. */
export function surfaceOf(part: BufferGeometry, material: MeshStandardMaterial): BufferGeometry {
  const flat = !part.hasAttribute("normal");
  const source = flat ? part.toNonIndexed() : part;
  if (flat) source.computeVertexNormals();
  const { count } = source.getAttribute("position");
  const filled = (size: number) => new BufferAttribute(new Float32Array(size * count).fill(1), size);
  return new BufferGeometry()
    .setIndex(source.index ?? Array.from({ length: count }, (_, i) => i))
    .setAttribute("position", source.getAttribute("position"))
    .setAttribute("normal", source.getAttribute("normal"))
    .setAttribute("uv", source.getAttribute(material.map?.channel ? "uv1" : "uv") ?? filled(2))
    .setAttribute("color", source.getAttribute("color") ?? filled(4));
}
