// Loads two sheets at once in a real Phaser or PixiJS. It draws each animation's frames as a row.

const STEP = [16, 24];
const SIZE = { width: 256, height: 192 };

export async function pixi(sheets, animations) {
  const { AnimatedSprite, Application, Assets, Texture, TextureStyle } = await import("pixi.js");
  TextureStyle.defaultOptions.scaleMode = "nearest";
  const app = new Application();
  await app.init({ ...SIZE, preference: "webgl" });
  document.body.append(app.canvas);
  const loaded = await Promise.all(sheets.map((name) => Assets.load(`${name}.pixi.json`)));
  for (const [row, name] of animations.entries()) {
    const textures = loaded.find((sheet) => name in sheet.animations).animations[name];
    for (const [column, texture] of textures.entries()) {
      if (Texture.from(texture.label) !== texture) throw new Error(`${texture.label} is taken`);
      const sprite = app.stage.addChild(new AnimatedSprite(textures));
      sprite.position.set(column * STEP[0], row * STEP[1]);
      sprite.gotoAndStop(column);
    }
  }
  app.render();
}

export async function phaser(sheets, animations) {
  const { Game, WEBGL } = await import("phaser");
  await new Promise((resolve) => {
    const scene = {
      preload() {
        for (const name of sheets) this.load.aseprite(name, `${name}.png`, `${name}.json`);
      },
      create() {
        for (const name of sheets) this.anims.createFromAseprite(name);
        for (const [row, name] of animations.entries()) {
          for (const [column, frame] of this.anims.get(name).frames.entries()) {
            const sprite = this.add.sprite(column * STEP[0], row * STEP[1]);
            sprite.play(name).anims.pause(frame);
            sprite.setOrigin(0);
          }
        }
        this.game.events.once("postrender", resolve);
      },
    };
    new Game({
      ...SIZE,
      type: WEBGL,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      scene,
    });
  });
}
