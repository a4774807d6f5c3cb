import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";
const PATHS = {
  alert: `${RING}M12 7.5v5.5M12 16.5v.01`,
  back: "M14.5 6l-6 6 6 6",
  best: "M12 3.5l2.6 5.4 5.9.8-4.3 4.1 1 5.9-5.2-2.8-5.2 2.8 1-5.9-4.3-4.1 5.9-.8z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${RING}M12 7.5V12l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  delegate:
    "M9 5a3 3 0 1 0 0 6a3 3 0 1 0 0-6M3.5 19c.5-6 10.5-6 11 0M16 10h5M18.5 7.5L21 10l-2.5 2.5",
  dice: "M6 4h12l2 2v12l-2 2H6l-2-2V6zM8.5 8.5v.01M15.5 8.5v.01M12 12v.01M8.5 15.5v.01M15.5 15.5v.01",
  eye: "M2.5 12C7 4.5 17 4.5 21.5 12 17 19.5 7 19.5 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5",
  flag: "M6 21V4M6 5h12l-2.5 4 2.5 4H6",
  fork: "M7 4v16M7 15c0-5 10-1 10-7V4M14.5 6.5L17 4l2.5 2.5",
  forward: "M9.5 6l6 6-6 6",
  ignore: "M3.5 5h17v4h-17zM5.5 9v10h13V9M10 13h4",
  inbox: "M3.5 5.5h17v13h-17zM4 6.5l8 6.5 8-6.5",
  key: "M8 11a4 4 0 1 0 0 8a4 4 0 1 0 0-8M11 12l8-8M16 7l3 3",
  life: "M12 19.5C1 12.5 4 5 8.5 5c1.5 0 2.8 1 3.5 2.3C12.7 6 14 5 15.5 5 20 5 23 12.5 12 19.5z",
  link: "M9.5 14.5l5-5M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  lock: "M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  office: "M3.5 8h17v11.5h-17zM9 8V5h6v3M3.5 13h17M12 12v2.5",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  play: "M7.5 5l11.5 7-11.5 7z",
  plus: "M12 5v14M5 12h14",
  pulse: "M3 12h4l3-7 4 14 3-7h4",
  reply: "M9.5 6L4 11.5 9.5 17M4 11.5h10c4 0 6 2.5 6 7",
  robot: "M5 8.5h14v10.5H5zM12 8.5v-4M9.5 13v1.5M14.5 13v1.5M2.5 12.5v3M21.5 12.5v3",
  rules: "M5.5 3.5h13v17h-13zM9 8h6M9 12h6M9 16h3",
  schedule: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13M15.5 15.5L20 20",
  send: "M20 4L3.5 10.5l7 3 3 7zM10.5 13.5L20 4",
  tasks: "M3.5 7l2 2L9 5M12.5 7h8M3.5 17l2 2L9 15M12.5 17h8",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  tools: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
};

export function icon(name) {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
