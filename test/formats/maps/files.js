// Maps and tables, as other programs write them.

/** Metres in a degree of longitude and of latitude at 45°, on WGS84. */
const [EAST, NORTH] = [78_846.8, 111_131.8];

/** The place so many metres east and north of 45° N at a longitude. */
export const placeAt = ([east, north, ...height], longitude = 9) => [
  Number((longitude + east / EAST).toFixed(8)),
  Number((45 + north / NORTH).toFixed(8)),
  ...height,
];

export const tableOf = (rows, separator = ',') => rows.map((cells) => `${cells.join(separator)}\n`).join('');

export const featureOf = (coordinates, properties = {}, type = 'LineString') => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});

/** Takes features, or lines' places. */
export function geoJsonOf(lines, more = {}) {
  const features = lines.map((line) => (line.type ? line : featureOf(line)));
  return JSON.stringify({ type: 'FeatureCollection', ...more, features });
}

export function gpxPoints(tag, places, time = '') {
  const point = ([lon, lat, ele]) =>
    `<${tag} lat="${lat}" lon="${lon}">${ele === undefined ? '' : `<ele>${ele}</ele>`}${time}</${tag}>\n`;
  return places.map(point).join('');
}

export const gpxAround = (body) =>
  `<?xml version="1.0"?>\n<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">\n${body}</gpx>`;

export function gpxOf(segments, time = '<time>2024-05-01T10:00:00Z</time>') {
  const body = segments.map((places) => `<trkseg>\n${gpxPoints('trkpt', places, time)}</trkseg>`);
  return gpxAround(`<trk><name>Morning lap</name>${body.join('')}</trk>`);
}

export const kmlOf = (places) => `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Lap.kml</name>
<Placemark><LineString><coordinates>${places.join(' ')}</coordinates></LineString></Placemark></Document></kml>`;
