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
  PointLight,
  ShadowMaterial,
  Sphere,
  Vector3,
  type Scene as World,
} from "three";
import type { Light, Scene } from "../types";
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

const day: Hour = { elevation: 52, azimuth: -35, sun: "#fff4e4", strength: 1.9, sky: "#fbfaf7", fill: 1.8, haze: "#d9dfe7" };
const hours: Record<string, Hour> = {
  dawn: { elevation: 12, azimuth: 75, sun: "#ffbf9a", strength: 2, sky: "#d4d4ee", fill: 1.4, haze: "#cdbfcb" },
  morning: { ...day, elevation: 33, azimuth: 55, sun: "#ffeed3" },
  noon: { ...day, elevation: 72, azimuth: -15, sun: "#ffffff" },
  afternoon: { ...day, elevation: 38, azimuth: -55, sun: "#ffe9c8" },
  sunset: { elevation: 13, azimuth: -72, sun: "#ffb070", strength: 2.8, sky: "#e6d6dc", fill: 1.4, haze: "#e2b696" },
  dusk: { elevation: 20, azimuth: -85, sun: "#c9a0d0", strength: 0.45, sky: "#a3addc", fill: 0.95, haze: "#575f8a" },
  night: { elevation: 48, azimuth: 30, sun: "#a4baf5", strength: 0.7, sky: "#8f9dd6", fill: 0.65, haze: "#161c2e" },
};

const mostLamps = 8;

export class Daylight {
  private readonly sun = new DirectionalLight();
  private readonly sky = new HemisphereLight();
  /** A second, weak light without shadows, which tells apart the sides that the sun misses. */
  private readonly bounce = new DirectionalLight();
  /** A plain ground, which shows only shadows. */
  private readonly ground = new Mesh(new CircleGeometry(1, 48), new ShadowMaterial({ opacity: 0.25 }));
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

  /** A plan is always lit by day and from nearly overhead, as darkness or long shadows would hide its lines. */
  set(scene: Scene, stage: Stage, plan: boolean) {
    const hour = (!plan && hours[scene.light.time ?? ""]) || day;
    const dull = !plan && !["clear", undefined].includes(scene.light.weather);
    const haze = new Color(hour.haze).lerp(new Color("#8f959c").multiplyScalar(hour.fill / day.fill), dull ? 0.5 : 0);
    // Shadows reach some way beyond the subject. Over all the land they would be too coarse.
    const { center, radius: near } = stage.subject.getBoundingSphere(new Sphere());
    const radius = Math.min(stage.bounds.getBoundingSphere(new Sphere()).radius, Math.max(2 * near, 25));
    // Outdoors the sun is where the pictures have it. A room with no ceiling is best lit from above.
    const ray = scene.indoors ? undefined : scene.lights.find((light) => light.kind === "directional")?.direction;
    const toSun = ray ? new Vector3(...ray).negate() : direction(hour.azimuth, scene.indoors ? 40 + hour.elevation / 3 : hour.elevation);
    if (plan) toSun.setZ(0).setLength(0.22).setZ(1).normalize();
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
    this.sky.groundColor.set(hour.sky).multiply(new Color("#cfc3b4"));
    this.sky.intensity = hour.fill * (dull ? 1.2 : 1) * (scene.indoors && hour.fill >= 1 ? 1.25 : 1);
    this.bounce.color.set(hour.sky);
    this.bounce.position.set(-toSun.x, -toSun.y, 0.3).applyAxisAngle(new Vector3(0, 0, 1), -0.9);
    this.bounce.intensity = 0.35 * hour.fill;
    this.world.background = haze;
    this.world.fog?.color.copy(haze);
    this.lay(scene, stage.bounds);
    this.switchOn(hour.fill < 1 ? scene.lights : []);
  }

  /** Lets the ground fade into the sky behind the scene, as seen from a distance. */
  fade(distance: number, radius: number) {
    Object.assign(this.world.fog ?? {}, { near: distance + 1.2 * radius, far: distance + 6 * radius });
  }

  private lay(scene: Scene, bounds: Box3) {
    this.ground.visible = scene.shell.length === 0;
    this.ground.position.copy(bounds.getCenter(new Vector3())).setZ(-0.0005);
    this.ground.scale.setScalar(4 * bounds.getSize(new Vector3()).length());
  }

  /** Shows the brightest of some lamps. There are always as many, as another number would mean other shaders. */
  private switchOn(lights: Light[]) {
    if (this.lamps.length > 0) this.world.remove(...this.lamps);
    const lit = lights.filter((light) => light.of).sort((a, b) => b.power - a.power);
    this.lamps = Array.from({ length: lit.length > 0 ? mostLamps : 0 }, (_, i) => {
      const { color, power, position } = lit[i] ?? { color: [0, 0, 0], power: 0, position: [0, 0, 0] };
      const lamp = new PointLight(new Color(...color), 3 * Math.sqrt(power / (lit[0]?.power || 1)), 0, 1.1);
      lamp.position.fromArray(position);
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
