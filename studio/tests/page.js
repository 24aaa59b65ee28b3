// Drives the built page in Chromium, from disk, as an artist would.

import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/palswap-studio.html", import.meta.url);

/** Only a failing test waits this long, so it can allow for a very busy machine. */
export const PATIENCE_MILLISECONDS = Number(process.env.PALSWAP_PATIENCE ?? 180_000);

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
}

export class Studio {
  /** Errors in the page, and any request that it makes. */
  faults = [];

  static async open(context) {
    const studio = new Studio();
    const page = await context.newPage();
    studio.page = page;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => studio.faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && studio.faults.push(line.text()));
    page.on("request", (request) => {
      const isOwn = request.url() === PAGE.href || /^(blob|data):/.test(request.url());
      if (!isOwn) studio.faults.push(`asked for ${request.url()}`);
    });
    await page.goto(PAGE.href);
    await page.waitForSelector(".studio, .welcome");
    await studio.settle();
    return studio;
  }

  /** Waits until no task is left, and what it did has been drawn. */
  async settle() {
    const frame = () =>
      this.page.evaluate(() => new Promise((go) => requestAnimationFrame(() => setTimeout(go))));
    do {
      await this.page.waitForSelector(".app[aria-busy=false]");
      await frame();
      await frame();
    } while (await this.page.locator(".app[aria-busy=true]").count());
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(".studio, .welcome");
    await this.settle();
  }

  saved() {
    return this.page.getByText("Saved in this browser").waitFor();
  }

  async choice(label) {
    await this.page.getByLabel(label, { exact: true }).check();
    await this.settle();
  }

  field(name) {
    return this.page.getByRole("textbox", { name });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await this.settle();
  }

  async type(label, text) {
    const field = this.page.getByRole("textbox", { name: label });
    await field.fill(text);
    await field.press("Enter");
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** `files` has the bytes or the text for each name. */
  async drop(files, type = "drop") {
    const packed = Object.entries(files).map(([name, it]) => [
      name,
      Buffer.from(it).toString("base64"),
    ]);
    await this.page.evaluate(
      ([packed, type]) => {
        const data = new DataTransfer();
        for (const [name, text] of packed)
          data.items.add(new File([Uint8Array.fromBase64(text)], name));
        const Kind = type === "drop" ? DragEvent : ClipboardEvent;
        const options = {
          dataTransfer: data,
          clipboardData: data,
          bubbles: true,
          cancelable: true,
        };
        document.body.dispatchEvent(new Kind(type, options));
      },
      [packed, type],
    );
    await this.settle();
  }

  /** Drops files and folders from disk, as the system does. */
  async dropFromDisk(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
    await this.page.waitForSelector(".studio, [role=alert]");
    await this.settle();
  }

  async choose(button, paths) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(paths);
    await this.page.waitForSelector(".studio, [role=alert]");
    await this.settle();
  }

  async download(offer, format = "Same as the art") {
    await this.button("Download").click();
    await this.page.getByLabel("Format").selectOption({ label: format });
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("dialog").getByRole("button", { name: offer }).click();
    const file = await started;
    const bytes = readFileSync(await file.path());
    await this.settle();
    return { name: file.suggestedFilename(), bytes };
  }

  /** Where a pixel of art that is wholly in view is on the page. */
  async pointOf(x, y) {
    const art = this.page.locator("canvas.art").last();
    const [box, width] = [await art.boundingBox(), await art.evaluate((canvas) => canvas.width)];
    const scale = box.width / width;
    return [box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale];
  }

  async clickPixel(x, y) {
    await this.page.mouse.click(...(await this.pointOf(x, y)));
    await this.settle();
  }

  async brush(from, to) {
    await this.page.mouse.move(...(await this.pointOf(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(...to)), { steps: 3 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** Presses or moves in the color picker, at parts of its width and height. */
  async dragColor(x, y, { isHeld = false } = {}) {
    const box = await this.page.getByRole("slider", { name: "Color" }).boundingBox();
    await this.page.mouse.move(box.x + box.width * x, box.y + box.height * y);
    if (!isHeld) await this.page.mouse.down();
  }

  /** The RGBA bytes of a canvas. */
  async shown(selector = "canvas.art") {
    const read = (canvas) =>
      new Uint8Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data,
      ).toBase64();
    return Buffer.from(await this.page.locator(selector).last().evaluate(read), "base64");
  }

  variants() {
    return this.page.locator(".gallery > .tiles .name").allTextContents();
  }

  ramps() {
    return this.page.locator(".ramp .name").allTextContents();
  }

  problems() {
    return this.page.getByRole("alert").locator("p").allTextContents();
  }

  async showVariant(name) {
    await this.page.locator(".gallery > .tiles").getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async showRamp(name) {
    await this.page.locator(".ramp").getByText(name, { exact: true }).click();
    await this.settle();
  }
}
