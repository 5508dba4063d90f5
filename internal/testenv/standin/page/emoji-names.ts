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

export function findEmoji(query: string): string[] {
  const wanted = query.trim().toLowerCase();
  return EMOJI_NAMES.filter(([emoji, names]) => emoji === wanted || ` ${names}`.includes(` ${wanted}`)).map(([emoji]) => emoji);
}
