// What the server sends on the live socket. tests/trainer/test_trainer_page.py keeps the fields true.

type Hertz = [number, number];
type Outcome = "hit" | "miss" | "short" | "skipped" | "hidden";

export interface Verdict {
  target: string;
  heard: boolean;
  hit: boolean;
  closeness: number;
  distance: number | null;
  nearest: string | null;
  advice: string | null;
  f1: number | null;
  f2: number | null;
  spot: Hertz | null;
  in_zone: boolean;
  rounding: number;
  remarks: string[];
}

export interface Answer {
  outcome: Outcome | "ready" | "unheard" | "loud" | "demonstration" | "visit" | "wander";
  verdict: Verdict | null;
  standing?: Answer | null;
}

export interface State {
  step: string;
  prompts: string[];
  words: { id: string; vowel: string; text: string }[];
  prompt: string | null;
  results: Outcome[];
  stars: number;
  meter: number;
  finished: boolean;
  won: boolean;
  stickers: number | null;
  lesson_over: boolean;
  demonstrating: boolean;
  can_skip: boolean;
  can_undo: boolean;
  can_echo: boolean;
  last: { target: string | null; hit: boolean | null; accepted: boolean; remarks: string[] } | null;
  targets: Record<string, Hertz>;
  zones: Record<string, Hertz[][]>;
  glides: Record<string, Hertz[]>;
  pins: Record<string, Hertz[]>;
  level?: number;
  seed?: number;
  stuck?: boolean;
  path?: [number, number, number][][];
}

/** A game's, the level check's or the studio's. */
export interface Frame {
  level: number;
  time?: number;
  voiced?: boolean;
  spot?: Hertz | null;
  mouth?: [number, number, number] | null;
  inside?: boolean;
  meter?: number;
  heading?: string | null;
  point?: [number, number, number] | null;
  clipped?: boolean;
  cut?: boolean;
  end?: number;
  step?: number;
  first_column?: number;
  shades?: string;
  first_frame?: number;
  frames?: string;
}

export interface Mark {
  number: number;
  start: number;
  end: number;
  vowel: string | null;
  confidence: number;
  f0: number | null;
  f1: number | null;
  f2: number | null;
  f3: number | null;
  size: number | null;
  nasality: number | null;
  learned: boolean;
  flaw: "overloaded" | "gap" | null;
  estimated: string | null;
  label: string | null;
  taught: string | null;
}

export interface Learning {
  size: number | null;
  zones: Record<string, Hertz[]>;
  representatives: [string, number, number][];
  undo: { kind: "learned" | "taught" | "calibrated"; count: number; vowel: string } | null;
  adapt: boolean;
  practice:
    | { kind: "target"; vowel: string; place: Hertz }
    | { kind: "calibration"; vowel: string; take: number; takes: number; fault: string | null }
    | null;
}

export interface Handlers {
  microphone(message: { status: string; kind?: string }): void;
  frame?(message: Frame): void;
  state?(message: State): void;
  answer?(message: Answer): void;
  echo?(message: { wav: string }): void;
  take?(message: { wav: string }): void;
  kept?(): void;
  marks?(message: { marks: Mark[]; learning: Learning | null }): void;
}
