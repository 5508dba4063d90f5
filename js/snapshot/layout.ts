// The page's style sheets are not copied: they can hold pictures and text. Measures and colours are.
const PROPERTIES = [
  'display', 'position', 'top', 'left', 'right', 'bottom', 'z-index', 'float', 'box-sizing', 'width', 'height', 'min-height',
  'margin', 'padding', 'flex', 'flex-direction', 'flex-wrap', 'gap', 'align-items', 'align-self', 'justify-content',
  'overflow', 'transform', 'visibility', 'opacity', 'direction', 'white-space', 'text-align', 'font-size', 'line-height',
  'color', 'background-color', 'border-radius',
];

const MEASURE = /^(?!.*url)[\w\s.,()%+-]+$/i;

function declarations(style: CSSStyleDeclaration, properties: readonly string[]): string {
  return properties
    .map((property) => [property, style.getPropertyValue(property)] as const)
    .filter(([, value]) => MEASURE.test(value))
    .map(([property, value]) => `${property}: ${value};`)
    .join(' ');
}

/** The layout in an element's `style` attribute, in its own order. */
export function inlineLayout(element: HTMLElement | SVGElement): string {
  return declarations(element.style, [...element.style].filter((property) => PROPERTIES.includes(property)));
}

export const LAYOUT_ATTRIBUTE = 'data-snapshot-layout';

/** Collects the layout that elements have on screen, one rule for those that look alike. */
export class Layouts {
  private readonly numbers = new Map<string, number>();

  numberOf(element: Element): number {
    const layout = declarations(getComputedStyle(element), PROPERTIES);
    const number = this.numbers.get(layout) ?? this.numbers.size;
    this.numbers.set(layout, number);
    return number;
  }

  styleSheet(): string {
    return [...this.numbers].map(([layout, number]) => `[${LAYOUT_ATTRIBUTE}="${number}"] { ${layout} }`).join('\n');
  }
}
