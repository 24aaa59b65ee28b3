-- Palette swapping for LÖVE 11, from `palswap shader love`. License: MIT-0.
--
--     love.graphics.setDefaultFilter("nearest")
--     local villagers = require("palswap").load("palettes/villager.json")
--     local look = villagers:look({ skin = "umber", hair = "mint" })
--
--     look:use()
--     love.graphics.draw(art, x, y)
--     love.graphics.setShader()

local SHADER = [[
#if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
precision highp float;
#endif
// A swap is of the stored values. The conversions do nothing unless the game is gamma-correct.
#define PALSWAP_SAMPLE(image, uv) unGammaCorrectColorPrecise(Texel(image, uv))
#include "palswap.glsl"

uniform Image colors;
uniform float rows;

mediump vec4 effect(mediump vec4 tint, Image art, mediump vec2 uv, mediump vec2 place) {
    vec4 swapped = palswap(PALSWAP_SAMPLE(art, uv), colors, vec2(2.0, rows), 0.0);
    return gammaCorrectColorPrecise(swapped) * tint;
}
]]

local NEWEST_VERSION = 2
local ALL = "all"
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local LITERALS = { ["true"] = true, ["false"] = false }

local utf8 = require("utf8")

--- LÖVE has no JSON reader. Returns the value that starts at `at`, and the place after it.
local function readJson(text, at)
  local first
  first, at = text:match("^%s*(%S)()", at)
  if first == "{" or first == "[" then
    local items, count = {}, 0
    while not text:match("^%s*[%]}]", at) do
      local key = count + 1
      if first == "{" then
        key, at = readJson(text, at)
        at = assert(text:match("^%s*:()", at))
      end
      items[key], at = readJson(text, at)
      count, at = count + 1, text:match("^%s*,?()", at)
    end
    return items, text:match("^%s*.()", at)
  elseif first == '"' then
    local parts = {}
    while true do
      local plain, mark, after = text:match('^([^"\\]*)(.)()', at)
      parts[#parts + 1] = assert(plain)
      if mark == '"' then return table.concat(parts), after end
      local code, letter = text:match("^u(%x%x%x%x)", after), text:sub(after, after)
      parts[#parts + 1] = code and utf8.char(tonumber(code, 16)) or ESCAPES[letter] or letter
      at = after + (code and 5 or 1)
    end
  end
  local word, after = text:match("^([%w.+-]+)()", at - 1)
  return tonumber(assert(word)) or LITERALS[word], after
end

--- Red, green, blue and alpha from 0 to 1.
local function channels(hex)
  local r, g, b, a = love.data.decode("string", "hex", hex:sub(2)):byte(1, 4)
  return r / 255, g / 255, b / 255, (a or 255) / 255
end

--- The first item of this name. The error lists them all, and points at the caller's caller.
local function find(kind, name, ...)
  local known = {}
  for _, items in ipairs({ ... }) do
    for _, item in ipairs(items) do
      if item.name == name then return item end
      known[#known + 1] = item.name
    end
  end
  local message = 'palswap: there is no %s "%s"; there are: %s'
  error(message:format(kind, tostring(name), table.concat(known, ", ")), 3)
end

local shader

local Look = {}
Look.__index = Look

--- Draws in this look until the next `love.graphics.setShader()`. Tints apply after the swap.
function Look:use()
  shader = shader or love.graphics.newShader(SHADER)
  love.graphics.setShader(shader)
  shader:send("colors", self._colors)
  shader:send("rows", self._colors:getHeight())
end

local Set = {}
Set.__index = Set

--- The names of a ramp's palettes, for a menu or a random crowd.
function Set:palettes(rampName)
  local names = {}
  for place, palette in ipairs(find("ramp", rampName, self._ramps).palettes) do
    names[place] = palette.name
  end
  return names
end

--- A look from a palette's name for each of some ramps. "all" is the whole set, and ramps go over
--- it. It holds a small texture, so make it once and keep it.
function Set:look(choices)
  local manifest, chosen = self._manifest, {}
  for name, palette in pairs(choices) do
    local ramp = find("ramp", name, self._ramps)
    local shared = name == ALL and {} or manifest.palettes
    chosen[ramp] = find("palette", palette, ramp.palettes, shared).index
  end

  local pixels = love.image.newImageData(2, #manifest.source_colors)
  for row, source in ipairs(manifest.source_colors) do
    pixels:setPixel(0, row - 1, channels(source))
  end
  for _, ramp in ipairs(self._ramps) do
    if chosen[ramp] then
      local cells = manifest.palette_colors[chosen[ramp] + 1]
      for row = ramp.first_row, ramp.first_row + ramp.row_count - 1 do
        pixels:setPixel(1, row, channels(cells[row + 1]))
      end
    end
  end
  local colors = love.graphics.newImage(pixels)
  colors:setFilter("nearest")
  return setmetatable({ _colors = colors }, Look)
end

local palswap = {}

--- Opens the JSON that `palswap build` writes for a set with `manifest = true`.
function palswap.load(path)
  local text = assert(love.filesystem.read(path)):gsub("^\239\187\191", "")
  local isJson, manifest = pcall(readJson, text, 1)
  local problem
  if not (isJson and type(manifest) == "table" and tonumber(manifest.version)) then
    problem = "is not a manifest"
  elseif tonumber(manifest.version) > NEWEST_VERSION then
    problem = "is from a newer palswap; run `palswap shader love --force`"
  elseif not manifest.source_colors then
    problem = "is not a manifest"
  elseif manifest.edges or manifest.slot_rows then
    problem = "is for smooth art or slots; bake its looks instead"
  end
  if problem then error(("palswap: %s %s"):format(path, problem), 2) end

  local rows = #manifest.source_colors
  local whole = { name = ALL, first_row = 0, row_count = rows, palettes = manifest.palettes }
  return setmetatable({ _manifest = manifest, _ramps = { whole, unpack(manifest.ramps) } }, Set)
end

return palswap
