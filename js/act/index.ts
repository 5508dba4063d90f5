export { nextFrame } from './frame';
