import "./ages.js";
import "./name-field.js";
