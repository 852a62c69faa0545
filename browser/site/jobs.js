// What Python cannot do in a browser by itself: paint a drawing, unpack a photograph, and run a network.

/** @typedef {(body: ArrayBuffer, asked: URLSearchParams) => Promise<Blob>} Job */

/** @type {Map<string, any>} */
const networks = new Map();

/** @param {{url: string, job: string, body: ArrayBuffer}} request */
export async function doJob({ url, job, body }) {
  try {
    return { status: 200, headers: [], body: await (await JOBS[job](body, new URL(url).searchParams)).arrayBuffer() };
  } catch (error) {
    return { status: 500, headers: [], body: String(error) };
  }
}

/** @type {Record<string, Job>} */
const JOBS = {
  async paint(body, asked) {
    const drawing = /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(new TextDecoder().decode(body), "text/html").querySelector("svg"));
    const [width, height] = [drawing.viewBox.baseVal.width, drawing.viewBox.baseVal.height].map((size) => size * Number(asked.get("scale")));
    for (const [name, value] of Object.entries({ width, height, "font-family": getComputedStyle(document.body).fontFamily })) {
      drawing.setAttribute(name, `${value}`);
    }
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
    await new Promise((loaded, fail) => Object.assign(image, { onload: loaded, onerror: fail }));
    const pen = canvas(width, height);
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0);
    return saved(pen, "image/png");
  },

  /** The picture's size, the size that it is shrunk to, and those pixels. It is empty if it is no picture. */
  async decode(body, asked) {
    const [file, header] = [new Blob([body]), new Image()];
    header.src = URL.createObjectURL(file);
    await new Promise((done) => Object.assign(header, { onload: done, onerror: done }));
    URL.revokeObjectURL(header.src);
    if (header.width * header.height > Number(asked.get("most"))) return new Blob([new Uint32Array([header.width, header.height, 0, 0])]);
    const picture = await createImageBitmap(file).catch(() => undefined);
    if (!picture) return new Blob();
    const scale = Math.min(1, Number(asked.get("side")) / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map((size) => Math.max(1, Math.round(size * scale)));
    const sizes = new Uint32Array([picture.width, picture.height, width, height]);
    const pen = canvas(width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0, width, height);
    picture.close();
    return new Blob([sizes, pen.getImageData(0, 0, width, height).data]);
  },

  async jpeg(body, asked) {
    const pixels = new ImageData(new Uint8ClampedArray(body), Number(asked.get("width")));
    const pen = canvas(pixels.width, pixels.height);
    pen.putImageData(pixels, 0, 0);
    return saved(pen, "image/jpeg", Number(asked.get("quality")) / 100);
  },

  async network(body, asked) {
    const [runtime, name] = [await import(new URL("later/ort.wasm.min.mjs", import.meta.url).href), asked.get("name") ?? ""];
    runtime.env.wasm.numThreads = 1;
    const network = networks.get(name) ?? (await runtime.InferenceSession.create(`later/${name}.onnx`));
    networks.set(name, network);
    /** @type {Record<string, unknown>} */
    const inputs = {};
    let start = 0;
    for (const [input, shape] of Object.entries(/** @type {Record<string, number[]>} */ (JSON.parse(asked.get("shapes") ?? "")))) {
      const values = new Float32Array(body, start, shape.reduce((count, size) => count * size));
      inputs[input] = new runtime.Tensor(values, shape);
      start += values.byteLength;
    }
    const { dims, data } = (await network.run(inputs))[network.outputNames[0]];
    return new Blob([new Float32Array([dims.length, ...dims]), data]);
  },
};

/**
 * @param {number} width
 * @param {number} height
 */
function canvas(width, height) {
  const made = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (made.getContext("2d", { willReadFrequently: true }));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} type
 * @param {number} [quality]
 * @returns {Promise<Blob>}
 */
function saved(pen, type, quality) {
  return new Promise((done, fail) => pen.canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("too large"))), type, quality));
}
