/** Two circuits, both clockwise, as Inkscape might hold them. */
export const SKETCH = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200">
  <path d="M40 10H160Q190 10 170 35L125 80Q100 100 75 80L30 35Q10 10 40 10Z"><title>Lap &lt;b&gt;</title></path>
  <ellipse id="Kart track" cx="330" cy="150" rx="40" ry="25"/>
</svg>`;
