// The emoji that the pickers know, by their English names.

export const EMOJI_NAMES: [emoji: string, names: string][] = [
  ["👍", "thumbs up like"], ["👍🏽", "thumbs up medium skin"], ["❤️", "red heart love"], ["😂", "joy laugh tears"], ["😮", "surprised open mouth"],
  ["😢", "cry sad"], ["🙏", "pray thanks"], ["🙂", "smile slightly"], ["😀", "grin smile"], ["😉", "wink"],
  ["😍", "heart eyes"], ["😎", "sunglasses cool"], ["🤔", "thinking"], ["😡", "angry"], ["🥳", "party face"],
  ["🎉", "party popper tada"], ["🔥", "fire"], ["👏", "clap"], ["👀", "eyes"], ["👎", "thumbs down"],
  ["👌", "ok hand"], ["💪", "muscle"], ["💯", "100 hundred"], ["✅", "check done"], ["❌", "cross"],
  ["⭐", "star"], ["🚀", "rocket"], ["🎂", "birthday cake"], ["☕", "coffee"], ["🌮", "taco"],
  ["🐶", "dog"], ["🐱", "cat"], ["🦄", "unicorn"], ["🌻", "sunflower"], ["👨‍👩‍👧", "family"], ["🇲🇽", "flag mexico"],
];

/** The picker's other cells, so that it has to be scrolled as the real one does. */
const NAMELESS = Array.from({ length: 1024 }, (_, i) => String.fromCodePoint(0x1f300 + i)).filter((emoji) => /\p{Emoji_Presentation}/u.test(emoji) && !/\p{Emoji_Modifier}/u.test(emoji));

/** Only words find an emoji, and never its toned forms. */
export function findEmoji(query: string): string[] {
  const wanted = query.trim().toLowerCase();
  const named = EMOJI_NAMES.filter(([emoji, names]) => !/\p{Emoji_Modifier}/u.test(emoji) && ` ${names}`.includes(` ${wanted}`)).map(([emoji]) => emoji);
  return wanted ? named : [...new Set([...NAMELESS, ...named])];
}
