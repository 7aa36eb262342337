import { serveSite } from "./site.js";

const { url } = await serveSite(Number(process.env.PORT ?? 8000));
console.log(`The playground is at ${url} (Ctrl-C stops it). Its files are in dist/playground.`);
