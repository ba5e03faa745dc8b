// The package has no types. These are the parts that are used.
declare module 'obj-file-parser' {
  export interface Corner {
    vertexIndex: number;
    /** 0 if there is none. */
    textureCoordsIndex: number;
  }

  export interface Model {
    vertices: { x: number; y: number; z: number }[];
    textureCoords: { u: number; v: number }[];
    faces: { vertices: Corner[] }[];
    lines: Corner[][];
  }

  export default class ObjParser {
    constructor(text: string);
    /** Throws a string. */
    parse(): { models: Model[] };
  }
}
