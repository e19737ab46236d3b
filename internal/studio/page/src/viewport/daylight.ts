// A quick likeness of the scene's light. Blender's is the real one.

import {
  type Box3,
  CircleGeometry,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PointLight,
  ShadowMaterial,
  Sphere,
  Vector3,
  type Scene as World,
} from "three";
import type { Scene } from "../types";
import type { Stage } from "./stage";

interface Hour {
  /** Of the sun, in degrees: over the horizon, and anticlockwise from the viewer. */
  elevation: number;
  azimuth: number;
  sun: string;
  strength: number;
  sky: string;
  fill: number;
  haze: string;
}

const day: Hour = { elevation: 52, azimuth: -35, sun: "#fff4e4", strength: 2.1, sky: "#f3f6ff", fill: 1.75, haze: "#d9dfe7" };
const hours: Record<string, Hour> = {
  dawn: { elevation: 12, azimuth: 75, sun: "#ffbf9a", strength: 1.8, sky: "#c3c4e8", fill: 1.1, haze: "#cdbfcb" },
  morning: { ...day, elevation: 33, azimuth: 55, sun: "#ffeed3" },
  noon: { ...day, elevation: 72, azimuth: -15, sun: "#ffffff" },
  afternoon: { ...day, elevation: 38, azimuth: -55, sun: "#ffe9c8" },
  sunset: { elevation: 13, azimuth: -72, sun: "#ffa055", strength: 2.8, sky: "#e0c0c0", fill: 1, haze: "#e2b696" },
  dusk: { elevation: 20, azimuth: -85, sun: "#c9a0d0", strength: 0.45, sky: "#8a97d0", fill: 0.85, haze: "#575f8a" },
  night: { elevation: 48, azimuth: 30, sun: "#a4baf5", strength: 0.4, sky: "#7584b8", fill: 0.45, haze: "#161c2e" },
};

const mostLamps = 6;

export class Daylight {
  private readonly sun = new DirectionalLight();
  private readonly sky = new HemisphereLight();
  /** A second, weak light without shadows, which tells apart the sides that the sun misses. */
  private readonly bounce = new DirectionalLight();
  private readonly earth = new MeshLambertMaterial();
  private readonly ground = new Mesh<CircleGeometry, MeshLambertMaterial | ShadowMaterial>(new CircleGeometry(1, 48), this.earth);
  private readonly shade = new ShadowMaterial({ opacity: 0.25 });
  private lamps: PointLight[] = [];

  constructor(private readonly world: World) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 3;
    this.sky.position.set(0, 0, 1);
    this.ground.receiveShadow = true;
    this.ground.visible = false;
    world.add(this.sun, this.sun.target, this.sky, this.bounce, this.ground);
    world.fog = new Fog(day.haze, 1e4, 2e4);
  }

  set(scene: Scene, stage: Stage) {
    const hour = hours[scene.light?.time ?? ""] ?? day;
    const dull = !["clear", undefined].includes(scene.light?.weather);
    const haze = new Color(hour.haze).lerp(new Color("#8f959c").multiplyScalar(hour.fill / day.fill), dull ? 0.5 : 0);
    const { center, radius } = stage.bounds.getBoundingSphere(new Sphere());
    const elevation = scene.indoors ? Math.max(hour.elevation, 40) : hour.elevation;
    const toSun = direction(hour.azimuth, elevation);
    this.sun.color.set(hour.sun);
    this.sun.intensity = hour.strength * (dull ? 0.25 : 1) * (scene.indoors ? 0.75 : 1);
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(toSun, 2 * radius);
    this.sun.shadow.normalBias = radius / 300;
    Object.assign(this.sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0.5 * radius,
      far: 8 * radius,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sky.color.set(hour.sky);
    this.sky.groundColor.set(hour.sky).multiply(new Color("#b9ab9a"));
    this.sky.intensity = hour.fill * (dull ? 1.2 : 1);
    this.bounce.color.set(hour.sky);
    this.bounce.position.copy(direction(hour.azimuth + 120, 20));
    this.bounce.intensity = 0.3 * hour.fill;
    this.world.background = haze;
    this.world.fog?.color.copy(haze);
    this.lay(scene, stage.bounds);
    this.switchOn(stage, hour.fill < 1.2);
  }

  /** Lets the ground fade into the sky behind the scene, as seen from a distance. */
  fade(distance: number, radius: number) {
    Object.assign(this.world.fog ?? {}, { near: distance + 1.2 * radius, far: distance + 6 * radius });
  }

  /** Lays the ground of a scene that has none among its meshes. A plain one shows only shadows. */
  private lay(scene: Scene, bounds: Box3) {
    this.ground.visible = !scene.onLand && !scene.indoors;
    this.ground.material = scene.ground === "plain" ? this.shade : this.earth;
    this.earth.color.setRGB(...scene.backdrop);
    this.ground.position.copy(bounds.getCenter(new Vector3())).setZ(scene.waterline - 0.0005);
    this.ground.scale.setScalar(20 * bounds.getSize(new Vector3()).length());
  }

  private switchOn(stage: Stage, dark: boolean) {
    if (this.lamps.length > 0) this.world.remove(...this.lamps);
    const lit = dark ? [...stage.bodies.values()].filter((body) => body.thing?.lit) : [];
    // There are always as many, as another number would mean other shaders.
    this.lamps = Array.from({ length: lit.length > 0 ? mostLamps : 0 }, (_, i) => {
      const box = lit[Math.floor(i * Math.max(1, lit.length / mostLamps))]?.box;
      const height = box ? box.max.z - box.min.z : 0;
      const lamp = new PointLight("#ffcf94", box ? 1.2 + box.max.z : 0, 0, 1.2);
      if (box) box.getCenter(lamp.position).setZ(box.min.z > 1.5 ? box.min.z - 0.1 : box.max.z - 0.15 * height);
      this.world.add(lamp);
      return lamp;
    });
  }
}

/** Returns the unit vector at some degrees anticlockwise from the viewer, who stands on −y, and over the horizon. */
export function direction(azimuth: number, elevation: number): Vector3 {
  const [a, e] = [MathUtils.degToRad(azimuth), MathUtils.degToRad(elevation)];
  return new Vector3(Math.sin(a) * Math.cos(e), -Math.cos(a) * Math.cos(e), Math.sin(e));
}
