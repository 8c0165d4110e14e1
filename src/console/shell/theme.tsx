import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";

const KEY = "lakeward:theme";
const THEMES = {
  system: { icon: Monitor, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
} as const;

function storedTheme(): keyof typeof THEMES {
  const theme = localStorage.getItem(KEY);
  return theme === "light" || theme === "dark" ? theme : "system";
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = storedTheme();
}

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(storedTheme);
  const { icon: Icon, next } = THEMES[theme];
  function advance(): void {
    localStorage.setItem(KEY, next);
    applyTheme();
    setTheme(next);
  }
  return (
    <button
      type="button"
      className="quiet icon"
      title={`Theme: ${theme}`}
      aria-label={`Theme: ${theme}`}
      onClick={advance}
    >
      <Icon size={15} />
    </button>
  );
}
